"""Everything that is looked at.

markup, equations, working derivations and nodes as Markdown and as plain text
style                      the font, the colours, and a Figure that displays itself
sketch, layout, drawing    what to show of a tree, where it goes, and painting it
dot                        the same tree for Graphviz to render
frames, stepper            algorithms replayed a step at a time
playground                 sliders and menus, for a live notebook
"""
