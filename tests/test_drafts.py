import pytest

from atomgraph.drafts import draft_of


def test_a_file_changes_only_once_its_draft_is_whole(tmp_path):
    path = tmp_path / "rows.csv.gz"
    path.write_text("old")
    with draft_of(path) as draft:
        draft.write_text("new")
        assert (path.read_text(), draft.suffixes[-2:]) == ("old", path.suffixes)
    assert (path.read_text(), [*tmp_path.iterdir()]) == ("new", [path])


def test_a_failed_draft_leaves_no_trace(tmp_path):
    def write_half():
        with draft_of(tmp_path / "rows.csv") as draft:
            draft.write_text("ha")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert not [*tmp_path.iterdir()]
