"""Reading ARFF, a roster's cells, and a file that is too large."""

import io

import pytest

import dtlearn as dt
from dtlearn.tables import read_cells


def read(text):
    return dt.read_table(io.StringIO(text))


def test_arff():
    table = read(
        "% it's a comment\n@RELATION r\n@attribute 'wind speed' real\n@attribute code{1,2}\n"
        "@attribute y {'5% off', 'don\\'t, ever'}\n@data\n"
        "1.5, 1, '5% off' % it's another\n\n2, ?, 'don\\'t, ever'\n"
    )
    assert table.fillna("missing").to_dict("list") == {
        "wind speed": [1.5, 2],
        "code": ["1", "missing"],
        "y": ["5% off", "don't, ever"],
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [("{1 q}", "is sparse"), ("1,p,{2}\n2,q,{3}", "has weights"), ("1,p\n2,q\n3", "line 7, ")],
)
def test_arff_that_is_refused(rows, message):
    with pytest.raises(ValueError, match=message):
        read("@relation r\n@attribute a real\n@attribute y {p,q}\n@data\n" + rows)


def test_read_cells_changes_nothing():
    cells = read_cells(io.BytesIO(b"id,name,mark\n007,NA,1.50\n\n010,?,"))
    assert cells.to_dict("index") == {
        2: {"id": "007", "name": "NA", "mark": "1.50"},
        4: {"id": "010", "name": "?", "mark": ""},
    }


def test_a_file_past_the_limit_is_refused_unread():
    class Huge(io.BytesIO):
        def seek(self, *_):
            return 10**9 + 1

        def read(self, *_):
            pytest.fail("the file was read")

    with pytest.raises(ValueError, match="limit of 1,000 MB"):
        dt.read_table(Huge())
