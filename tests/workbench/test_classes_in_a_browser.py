"""A teacher keeps her classes in a real browser."""

import pytest

from tests.school.support import ROSTER, authors, count, text_of, write_documents
from tests.service_support import THEME
from tests.support import rows, value, write
from tests.upgrade_support import upgraded

__all__ = ["upgraded"]

expect = pytest.importorskip("playwright.sync_api").expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()


def test_from_an_empty_workspace_to_every_essay_under_its_student(workspace, serve, page, tmp_path):
    page.goto(serve(workspace).address)
    follow(page, "Redações")
    follow(page, "Turmas")
    page.get_by_label("Nome da turma").fill("3º A")
    page.get_by_label("Cole os nomes").fill("\n".join(ROSTER))
    press(page, "Criar a turma")
    follow(page, "Nova atividade")
    page.get_by_label("Tema", exact=True).fill(THEME)
    page.get_by_label("Textos motivadores").fill("Texto I: cada brasileiro produz um quilo de lixo por dia.")
    press(page, "Criar a atividade")
    follow(page, "Enviar redações")
    names = ["Ana Souza", "Gabriel Costa", "Joana", "Rui Tavares", "Zé Carlos"]
    folder = write_documents(tmp_path / "in", *(f"Lixo - {name}.txt" for name in names))
    write(folder / "Lixo - Joana Prado.jpg", "Uma foto.")
    page.set_input_files("[type=file]", sorted(folder.iterdir()))
    press(page, "Continuar")

    expect(page.get_by_role("alert")).to_contain_text("Joana Prado.jpg")
    expect(page.locator(".lead")).to_contain_text("3 pedem a sua atenção")
    assert count(workspace, "essays") == (0,)
    for name, choice in (("Zé Carlos", "José Carlos Lima"), ("Rui Tavares", "Novo estudante: Rui Tavares")):
        page.locator(".line", has_text=f"{name}.txt").locator("select").first.select_option(label=choice)
    press(page, "Guardar e corrigir")
    expect(page.locator(".notice[role=status]")).to_contain_text("Novas: 5.")
    follow(page, "Resolver agora")
    page.locator("select").select_option(label="Joana Quaresma")
    press(page, "Salvar")
    expect(page.locator(".empty")).to_be_visible()
    settled = [ROSTER[0], "Gabriel Costa", "Joana Quaresma", "Rui Tavares", "José Carlos Lima"]
    assert authors(workspace) == {
        f"Lixo - {name}": student for name, student in zip(names, settled, strict=True)
    }

    follow(page, "Atividades")
    follow(page, THEME)
    expect(page.locator("table")).to_contain_text("5 de 6")
    follow(page, "Enviar")
    page.locator("table a").click()
    unfold(page, "Remover este envio")
    press(page, "Apagar de vez")
    expect(page.locator(".notice[role=status]")).to_contain_text("Redações apagadas: 5.")
    assert count(workspace, "essays", "rosters", "assignments") == (0, len(ROSTER), 1)


def test_an_upgraded_workspace_has_its_classes_and_can_be_corrected(upgraded, serve, page):
    site = serve(upgraded)
    essay_id, student_id, name, class_id, total = rows(
        upgraded,
        """SELECT essay_id, student_id, e.student, e.class_id, total
        FROM essays e JOIN final_grades USING (essay_id)
        WHERE source = 'human' AND e.class_id IS NOT NULL ORDER BY essay_id LIMIT 1""",
    )[0]
    page.goto(site.address)
    page.goto(f"{site.root}essays/{essay_id}/edit")
    page.locator("[name=assignment]").select_option("other")
    page.locator("[name=other-assignment]").fill("A crise da água")
    page.locator("[name=text]").fill(text_of(1))
    press(page, "Salvar")
    expect(page.locator("main")).to_contain_text("A crise da água")
    to_review = "SELECT total FROM essay_reviews JOIN final_grades USING (essay_id) WHERE source = 'human'"
    assert value(upgraded, to_review) == total

    page.goto(f"{site.root}classes/{class_id}")
    unfold(page, "Juntar com outra turma")
    page.locator("[name=into]").select_option(index=1)
    classes = value(upgraded, "SELECT count(*) FROM classes")
    press(page, "Juntar")
    page.locator("tr", has=page.locator(f"[href='students/{student_id}']")).get_by_text("Editar").click()
    expect(page.locator("h1")).to_have_text(name)
    assert count(upgraded, "classes", "essays") == (classes - 1, 39)
    unfold(page, "Remover este estudante")
    press(page, "Apagar de vez")
    expect(page.locator("h1")).to_have_text("Estudante removido")
    assert name not in authors(upgraded).values()
