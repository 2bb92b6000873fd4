"""Worked examples of Zhou Zhihua, Witten and Frank, and Quinlan, recomputed without dtlearn."""

import pytest
from pytest import approx

import dtlearn as dt


def column(data, symbol):
    return approx(dt.compare(data)[symbol].tolist(), abs=1e-6)


def test_watermelon_2():
    W = dt.load("watermelon2")
    tree = dt.ID3().fit(W).tree_
    clear = tree.root["清晰"]
    assert dt.entropy(W) == approx(0.9975025)
    assert dt.gain(W, "色泽").parts["H(D_i)"].tolist() == approx([1, 0.9182958, 0.7219281])
    assert column(W, "g(D,A)") == [0.108125, 0.142675, 0.140781, 0.380592, 0.289159, 0.006046]
    assert column(W, "g_R(D,A)") == [0.06844, 0.101759, 0.105627, 0.263085, 0.186727, 0.006918]
    assert column(clear, "g(D,A)") == [0.043068, 0.458106, 0.330856, 0, 0.458106, 0.458106]
    assert column(clear, "g_R(D,A)") == [0.030937, 0.338925, 0.27022, 0, 0.338925, 0.498865]
    assert clear.ties == ["脐部", "触感"]
    bent = {"色泽": {"青绿": "是", "乌黑": {"触感": {"硬滑": "是", "软粘": "否"}}}}
    assert tree.to_dict()["纹理"] == {
        "清晰": {"根蒂": {"蜷缩": "是", "稍蜷": bent, "硬挺": "否"}},
        "稍糊": {"触感": {"硬滑": "否", "软粘": "是"}},
        "模糊": "否",
    }


def test_watermelon_hold_out():
    """The book's ties go to 脐部 and to 是, so make each of them come first."""

    def as_in_the_book(table):
        table = table[["脐部", *table.columns.drop("脐部")]]
        return table.assign(好瓜=table["好瓜"].map({"是": "good", "否": "poor"}))

    train, valid = (as_in_the_book(dt.load(f"watermelon2_{half}")) for half in ("train", "valid"))
    model = dt.ID3().fit(train)
    assert model.score(valid) == approx(3 / 7)
    assert [dt.ID3(max_depth=d).fit(train).score(valid) for d in (0, 1)] == approx([3 / 7, 5 / 7])
    assert (dt.prune_by_validation(model, valid).predict(valid) == valid["好瓜"]).mean() == approx(
        5 / 7
    )


def test_watermelon_3():
    W = dt.load("watermelon3")
    assert (dt.gain(W, "密度"), dt.gain(W, "含糖率")) == approx((0.2624393, 0.3492937))
    assert dt.compare(W)["cut"].tolist()[-2:] == ["≤ 0.3815", "≤ 0.126"]
    assert dt.cuts(W, "密度").index.tolist()[:7] == [
        0.244,
        0.294,
        0.3515,
        0.3815,
        0.42,
        0.459,
        0.5185,
    ]
    assert dt.ID3().fit(W).tree_.to_dict()["纹理"] == {
        "清晰": {"密度": {"<= 0.3815": "否", "> 0.3815": "是"}},
        "稍糊": {"触感": {"硬滑": "否", "软粘": "是"}},
        "模糊": "否",
    }
    last = {"含糖率": {"<= 0.2045": {"密度": {"<= 0.56": "是", "> 0.56": "否"}}, "> 0.2045": "是"}}
    assert dt.ID3().fit(dt.load("watermelon3_alpha")).tree_.to_dict() == {
        "含糖率": {"<= 0.126": "否", "> 0.126": {"密度": {"<= 0.3815": "否", "> 0.3815": last}}}
    }


def test_watermelon_with_missing_cells():
    W = dt.load("watermelon2_alpha")
    assert column(W, "g(D,A)") == [0.251966, 0.171178, 0.144803, 0.42356, 0.288825, 0.005713]
    assert "14/17 × (0.985 - 0.679)" in dt.gain(W, "色泽").working
    tree = dt.ID3().fit(W).tree_
    for child, share in zip(tree.root.children.values(), [7 / 15, 1 / 3, 1 / 5], strict=True):
        assert child.weights[[8, 10]].tolist() == approx([share, share])
    assert "8 (0.467)" in dt.gain(tree.root["清晰"], "根蒂").working
    bent = {"色泽": {"青绿": "是", "乌黑": {"触感": {"硬滑": "是", "软粘": "否"}}}}
    assert tree.to_dict()["纹理"] == {
        "清晰": {"根蒂": {"蜷缩": "是", "稍蜷": bent, "硬挺": "否"}},
        "稍糊": {
            "敲声": {"浊响": {"脐部": {"凹陷": "否", "稍凹": "是"}}, "沉闷": "否", "清脆": "否"}
        },
        "模糊": {"色泽": {"浅白": "否", "乌黑": "是", "青绿": "否"}},
    }


def test_weather():
    W = dt.load("weather")
    assert column(W, "H(D|A)") == [0.693536, 0.911063, 0.78845, 0.892159]
    assert column(W, "g(D,A)") == [0.24675, 0.029223, 0.151836, 0.048127]
    assert column(W, "H_A(D)") == [1.577406, 1.556657, 1, 0.985228]
    assert column(W, "g_R(D,A)") == [0.156428, 0.018773, 0.151836, 0.048849]
    assert column(W[W["outlook"] == "sunny"], "g(D,A)") == [0, 0.570951, 0.970951, 0.019973]
    assert dt.conditional_entropy(dt.load("weather_numeric"), "temperature", cut=71.5) == approx(
        0.9389462
    )


def test_contact_lenses():
    L = dt.load("lenses")
    assert dt.entropy(L) == approx(1.3260875)
    assert column(L, "g_R(D,A)") == [0.024856, 0.039511, 0.377005, 0.548795]
    old = {"spectacle-prescrip": {"myope": "none", "hypermetrope": "soft"}}
    long_sighted = {"age": {"young": "hard", "pre-presbyopic": "none", "presbyopic": "none"}}
    normal = {
        "no": {"age": {"young": "soft", "pre-presbyopic": "soft", "presbyopic": old}},
        "yes": {"spectacle-prescrip": {"myope": "hard", "hypermetrope": long_sighted}},
    }
    assert dt.ID3().fit(L).tree_.to_dict() == {
        "tear-prod-rate": {"reduced": "none", "normal": {"astigmatism": normal}}
    }


def test_plain_gain_ratio_cuts_off_one_row_of_golf():
    root = dt.C45().fit(dt.load("golf")).tree_.root
    assert root.candidates["g_R(D,A)"].tolist() == approx(
        [0.1564276, 0.3054714, 0.1087367, 0.0488486]
    )
    assert root["> 84"].size == 1


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        (dt.conditional_entropy, 0.7468851),
        (dt.gain, 0.1990407),
        (dt.split_information, 1.8092),
        (dt.gain_ratio, 0.1100159),
    ],
)
def test_golf_with_a_missing_outlook(quantity, value):
    assert quantity(dt.load("golf_missing"), "outlook") == approx(value)
