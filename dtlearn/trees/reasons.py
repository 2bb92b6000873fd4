"""Why a node is a split or a leaf, in words."""

from typing import TYPE_CHECKING, Any

from ..engine.method import Reason
from ..messages import say
from ..messages.phrases import amount, decimal, with_commas
from ..messages.symbols import heading
from .report import LEAST_WINS

if TYPE_CHECKING:
    from .node import Node

# The step of each algorithm that splits a node or makes it a leaf.
ID3_STEPS = {
    Reason.PURE: "(1)",
    Reason.NO_FEATURE: "(2)",
    Reason.EPSILON: "(4)",
    Reason.SPLIT: "(3)–(5)",
}
STOPS = Reason.PURE, Reason.NO_FEATURE, Reason.EPSILON, Reason.MAX_DEPTH, Reason.TOO_FEW
CART_STEPS = {Reason.SPLIT: "(1)–(2)"} | dict.fromkeys(STOPS, "(3)")
STEPS = {"5.2": ID3_STEPS, "5.3": ID3_STEPS, "5.5": CART_STEPS, "5.6": CART_STEPS}


def reason_for(node: "Node", why: Reason) -> str:
    """The step of the algorithm, what it found, and any tie that had to be broken."""
    algorithm, sentences = node.tree._method.algorithm, [finding(node, why)]
    if step := STEPS.get(algorithm, {}).get(why):
        key = "tree.steps" if why == Reason.SPLIT else "tree.step"
        sentences = [say(key, algorithm=algorithm, step=step, why=sentences[0])]
    if why == Reason.SPLIT and (ties := node.ties):
        sentences.append(say("tree.tie", others=with_commas(ties, most=5)))
    if node.is_leaf and why != Reason.GIVEN and len(node.commonest) > 1:
        declared = getattr(node.tree._table.target, "precedence", None) is not None
        key = "tree.declared_votes" if declared else "tree.equal_votes"
        sentences.append(say(key, label=node.label))
    text = say("tree.space").join(sentences)
    return text[0].upper() + text[1:]


def finding(node: "Node", why: Reason) -> str:
    method, choice = node.tree._method, node.choice
    fields: dict[str, Any] = {"label": node.answer, "size": amount(node.size), "rules": method}
    if why in (Reason.SPLIT, Reason.EPSILON):
        best = choice.winner or choice.best[0]
        name = choice.decisive if why == Reason.SPLIT else list(best.figures)[-1]
        fields |= {"test": best, "score": heading(name), "value": decimal(best.figures[name])}
        fields["best"] = say("tree.smallest" if name in LEAST_WINS else "tree.largest")
    if why == Reason.ESTIMATE:
        fields["estimates"] = [*map(decimal, node.tree._nodes.extras["estimates"][:, node.number])]
    key = method.wording.get(why, why.name.lower())
    if why == Reason.GIVEN and node.is_leaf:
        key = "given_leaf" if node.size else "given_empty"
    return say(f"tree.{key}", feature=node.feature, **fields)
