import json
import math
import shutil

import numpy as np
import pytest

from entrelinhas.analysis.patterns.projection import closeness_to, project
from entrelinhas.reports.books import maps
from entrelinhas.workspace.books.jobs import ready_mining
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.books.patterns.figures import pattern_figures
from entrelinhas.workspace.books.sides import chosen_sides
from tests.support import value
from tests.workbench.support import click_point, read_report, table_after


def map_of(file):
    return json.loads(read_report(file).select_one(".map script").string)


@pytest.mark.parametrize("method", ["pca", "tsne", "umap"])
def test_a_projection_keeps_clusters_apart_and_never_changes(method):
    random = np.random.default_rng(0)
    vectors = (random.normal(size=(2, 1, 16)) + 0.1 * random.normal(size=(2, 8, 16))).reshape(16, 16)
    for dimensions in (2, 3):
        points = project(vectors, method, dimensions)
        np.random.seed(dimensions)
        assert np.array_equal(points, project(vectors, method, dimensions))
        distances = np.linalg.norm(points[:, None] - points, axis=2) + np.diag([np.inf] * 16)
        assert points.shape == (16, dimensions)
        assert (distances.argmin(1) // 8 == np.arange(16) // 8).mean() >= 0.9
    for count in (1, 2, 6):
        assert np.isfinite(project(vectors[:count], method, 3)).all()
    assert (np.sign(closeness_to(vectors, [0]) - closeness_to(vectors, [15])) == [1] * 8 + [-1] * 8).all()


def test_the_patterns_figures_match_the_commands(full):
    mining = ready_mining(full.session(), "escravidao", Method())
    with pattern_figures(
        full.session(), mining, **chosen_sides(full.session(), Method(), "movement=Realismo", None)
    ) as figures:
        families, rates, keys = (
            figures.rows(name).to_frame() for name in ("families", "distribution", "keyness")
        )
        places = figures.rows("along_books").to_frame().percent_of_book
    columns = ["rank", "template", "support", "books"]
    assert families[columns].equals(full.patterns()[columns])
    for facet in ("book", "author", "movement", "decade"):
        shown = rates[(rates.facet == facet) & ~rates.is_family].set_index(["feature", "value"])
        counted = full.distribution(by=facet).set_index(["word_group", "value"])
        for column in ("books", "count", "per_10k", "dispersion"):
            assert shown[column].to_dict() == pytest.approx(counted[column].to_dict())
    expected = full.keyness(focus="movement=Realismo").set_index("word_group").log_ratio
    assert keys[keys.pattern_id.isna()].set_index("feature").log_ratio.to_dict() == expected.to_dict()
    assert 0 <= places.min() < 50 < places.max() < 100


def test_the_patterns_report_honours_labels_and_repeats_its_map(full, tmp_path):
    first, second = full.patterns().pattern_id[:2]
    full.label(int(first), "O nome dado")
    full.label(int(second), hidden=True)
    files = [tmp_path / "a.html", tmp_path / "b.html"]
    for file in files:
        shutil.rmtree(full.settings.home / "maps", ignore_errors=True)
        full.report_patterns(file, projections="tsne", axis="o")
    report, drawn = read_report(files[0]), map_of(files[0])
    assert [rank.text for rank in report.select(".rank")][:2] == ["1", "3"]
    assert report.select_one(".name").text == "O nome dado"
    assert drawn == map_of(files[1])
    assert len(drawn["projections"]["tsne3"][2]) == value(full, "SELECT count(*) FROM windows WHERE size = 3")
    assert drawn["words"][0][0] == "o"


def test_a_crowded_map_takes_its_points_at_even_steps(full, tmp_path, monkeypatch):
    def drawn():
        full.report_patterns(file := tmp_path / "padroes.html", projections="pca")
        return map_of(file)["points"]["occurrence_id"]

    everything = drawn()
    monkeypatch.setattr(maps, "MOST_POINTS", 7)
    assert drawn() == [everything[math.ceil(step * len(everything) / 7)] for step in range(7)]


def test_the_patterns_report_works_from_a_file(full, tmp_path, page):
    from playwright.sync_api import expect

    full.report_patterns(tmp_path / "a.html", projections="tsne", language="en")
    page.goto((tmp_path / "a.html").as_uri())
    for heading in ("Families", "Distribution", "Along each book", "Two subcorpora compared", "Word by word"):
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    for heading in ("Around the target", "The targets among the other words"):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    expect(page.locator(".family small").first).to_contain_text(f"{full.patterns().matches[0]} in a search")
    expect(page.locator("figure:not(.js-plotly-plot)")).to_have_count(0)

    page.select_option("[name=colour]", "book")
    expect(page.locator(".map .legendtext")).to_have_text(["A Carta do Engenho", "<b>O Porto</b>"])
    page.select_option("[name=projection]", "axis")
    expect(page.locator(".map .xtitle")).to_contain_text("←")
    click_point(page, page.locator(".map .scatterlayer .point").last)
    expect(page.locator(".map + .reading mark")).to_be_visible()
    page.select_option("[name=projection]", "tsne")
    page.select_option("[name=dimensions]", "3")
    expect(page.locator(".map .gl-container canvas")).to_be_visible()


def test_the_corpus_report_counts_each_book_and_marks_the_threshold(full, tmp_path):
    full.report_corpus(tmp_path / "a.html", language="en")
    report, counts = read_report(tmp_path / "a.html"), full.statistics_books().set_index("title")
    for title, _, _, *numbers, _ in table_after(report, "The books")[1:]:
        assert numbers == [f"{counts[name][title]:,}" for name in ("sentences", "words", "subwords")]
    charts = [json.loads(each["data-chart"]) for each in report.select("[data-chart]")]
    _, lengths, kinds, tags, _, windows, *_ = charts
    shapes = full.statistics_sentences()
    assert sum(lengths["data"][0]["y"]) == shapes.words.sum()
    assert [trace["y"][0] for trace in kinds["data"]] == [*shapes.loc[0, ["auxiliaries", "nouns", "verbs"]]]
    assert np.nansum(np.array(tags["data"][0]["z"], float), 0) == pytest.approx([100, 100])
    assert sum(windows["data"][0]["y"]) == pytest.approx(100)
    assert windows["layout"]["shapes"][0]["x0"] == pytest.approx(full.patterns().threshold[0])


def test_reports_on_nothing_say_so(mined, open_workspace, tmp_path):
    empty, file = open_workspace(), tmp_path / "a.html"
    mined.topic_add("girafa", "girafa")
    mined.work()
    for write in (
        empty.report_essays,
        empty.report_corpus,
        lambda file: mined.report_patterns(file, "girafa"),
    ):
        write(file)
        assert read_report(file).select(".empty")
