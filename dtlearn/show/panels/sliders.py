"""Move ε, the depth and α, and see the tree change."""

import math

import ipywidgets as widgets

from ... import plot
from ...messages import say
from ...pruning import weakest_links
from ..drawing import draw
from .panel import ROOMY, Panel, row

DEPTHS = [*((str(depth), depth) for depth in range(9)), ("∞", None)]


class Sliders(Panel):
    """What `playground` returns."""

    def __init__(self) -> None:
        on_release = {"continuous_update": False, **ROOMY}
        self.epsilon = widgets.FloatSlider(description="ε", readout_format=".3g", **on_release)
        self.alpha = widgets.FloatSlider(description="α", readout_format=".3g", **on_release)
        self.depth = widgets.SelectionSlider(
            options=DEPTHS, index=len(DEPTHS) - 1, description=say("panels.depth"), **on_release
        )
        self.resetting = False
        for slider in self.epsilon, self.depth, self.alpha:
            slider.observe(self.moved, "value")
        super().__init__(row(self.epsilon, self.depth, self.alpha))

    def open_table(self) -> None:
        """ε and α belong to one table's scale, so a new table begins without them."""
        self.resetting = True
        self.epsilon.value = self.alpha.value = 0
        super().open_table()

    def start(self) -> None:
        """Give the sliders the range in which they change this table's tree."""
        tree = self.learner().fit(self.rows()[0]).tree_
        largest = tree.root.cost / tree.root.size, 1.3 * weakest_links(tree).alphas[-1]
        self.resetting = True
        for slider, top in zip([self.epsilon, self.alpha], largest, strict=True):
            slider.step = 10 ** math.floor(math.log10(top or 1) - 1.7)
            slider.max = max(slider.value, math.ceil((top or 1) / slider.step) * slider.step)
        self.resetting = False
        self.redraw()

    def moved(self, _: object) -> None:
        """Redraw, unless it was `start` that moved a slider."""
        if not self.resetting:
            self.safely(self.redraw)

    def redraw(self) -> None:
        """Fit and draw the tree, with its regions or its steps if they can be plotted."""
        alpha = self.alpha.value or None
        learner = self.learner(epsilon=self.epsilon.value, max_depth=self.depth.value, alpha=alpha)
        tree = learner.fit(self.rows()[0]).tree_
        pictures = [draw(tree)]
        numeric = [A not in tree.categories for A in tree.features]
        if numeric == ([True] if tree.is_regression else [True, True]):
            pictures.append(plot.fit(tree) if tree.is_regression else plot.regions(tree))
        self.show([self.summary(tree), *tree.notes], pictures)


def playground() -> Sliders:
    """A panel: choose a table or upload one, choose an algorithm, and move ε, the depth and α.

    >>> panel = dt.playground()
    >>> panel.depth.value = 1
    >>> "leaves: 2, depth: 1, training accuracy 80%" in panel.message.value
    True
    """
    return Sliders()
