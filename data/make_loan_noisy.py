"""Write loan_noisy.csv: made-up applicants, a known rule, and some wrong labels.

Run: python make_loan_noisy.py
"""

from pathlib import Path

import numpy as np
import pandas as pd

SEED = 16
ROWS = 400
FLIPPED = 60  # 15%
VALUES = {
    "年龄": ["青年", "中年", "老年"],
    "有工作": ["否", "是"],
    "有自己的房子": ["否", "否", "是"],  # one applicant in three
    "信贷情况": ["一般", "好", "非常好"],
    "地区": ["东部", "南部", "西部", "北部"],
    "申请渠道": ["柜台", "网上", "电话"],
    "申请季度": ["一季度", "二季度", "三季度", "四季度"],
}


def applicants(seed: int) -> pd.DataFrame:
    """Random applicants, labelled by the rule except in FLIPPED random rows."""
    random = np.random.RandomState(seed)  # its stream is the same in every version of NumPy
    D = pd.DataFrame({name: random.choice(values, ROWS) for name, values in VALUES.items()})
    approved = (D["有自己的房子"] == "是") | ((D["有工作"] == "是") & (D["信贷情况"] != "一般"))
    flipped = random.permutation(ROWS) < FLIPPED
    D["类别"] = np.where(approved ^ flipped, "是", "否")
    return D.set_axis(pd.RangeIndex(1, ROWS + 1, name="ID"))


if __name__ == "__main__":
    applicants(SEED).to_csv(Path(__file__).with_name("loan_noisy.csv"), lineterminator="\n")
