import os
import sys
from datetime import UTC, datetime

import pytest

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest import sources
from entrelinhas.ingest.schedules import next_run, parse_interval
from tests.ingest.makers import serving
from tests.service_support import THEME, essay_text, run_sources, start_light, wait_until, write_essays
from tests.support import STORY, rows, value, write

LAST_RUN = "SELECT files, added, updated, cardinality(problems) FROM source_runs ORDER BY run_id DESC LIMIT 1"


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


def scan(workspace):
    run_sources(workspace)
    return rows(workspace, LAST_RUN)[0]


def test_only_new_and_changed_files_are_read(workspace, inbox):
    workspace.source_add("essays", inbox / "**" / "*.txt", prompt=THEME)
    write(inbox / "a" / "1.txt", essay_text(1))
    for ignored in ("~$1.txt", "2.txt.part", "3.csv"):
        write(inbox / ignored, "Nada.")
    assert [scan(workspace), scan(workspace)] == [(1, 1, 0, 0), (0, 0, 0, 0)]
    write(inbox / "a" / "1.txt", essay_text(22))
    assert scan(workspace) == (1, 0, 1, 0)


def test_a_file_that_is_still_growing_waits(workspace, inbox):
    workspace.source_add("essays", inbox, prompt=THEME)
    path = write(inbox / "1.txt", "Metade")
    run_sources(workspace, while_settling=lambda: write(path, essay_text(1)))
    assert value(workspace, "SELECT count(*) FROM essay") == 0
    assert scan(workspace) == (1, 1, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells how a file was opened")
def test_a_file_that_is_open_for_writing_waits(workspace, inbox):
    workspace.source_add("essays", inbox, prompt=THEME)
    with (inbox / "1.txt").open("w") as file:
        print("Metade", file=file, flush=True)
        assert scan(workspace) == (0, 0, 0, 0)
    assert scan(workspace) == (1, 1, 0, 0)


def test_waiting_essays_get_the_prompt_that_arrives_later(workspace, inbox):
    workspace.source_add("essays", inbox)
    write(inbox / "1.txt", essay_text(1))
    assert scan(workspace) == (1, 1, 0, 1)
    assert workspace.source_list().bad_files[0] == 1
    write(inbox / "tema.txt", THEME)
    assert scan(workspace)[1:] == (0, 1, 0)
    assert workspace.source_list().bad_files[0] == 0


def test_a_url_is_loaded_again_only_when_it_changes(workspace, inbox):
    path = write_essays(inbox / "a.csv", range(2))
    with serving(inbox) as host:
        listed = workspace.source_add(
            "essays", f"http://ana:segredo@{host}/a.csv?key=segredo", cron="0 6 * * *"
        )
        assert [scan(workspace), scan(workspace)] == [(1, 2, 0, 0), (0, 0, 0, 0)]
        os.utime(write_essays(path, range(3)), (1e9, 1e9))
        assert scan(workspace) == (1, 1, 0, 0)
        path.unlink()
        assert scan(workspace) == (0, 0, 0, 1)
    assert "segredo" not in listed.to_csv() + workspace.sql("TABLE source_runs").to_csv()


def test_missed_runs_are_made_up_for_once(workspace, inbox):
    workspace.source_add("books", inbox, every="1h")
    workspace.sql("UPDATE source SET next_run_at = now() - interval '3 days'", write=True)
    for _ in range(2):
        sources.run_source(workspace.session().connection, 1)
    assert value(workspace, "SELECT count(*) FROM source_runs") == 1


def test_two_servers_load_a_dropped_file_once_while_another_source_fails(workspace, inbox, tmp_path):
    workspace.source_add("books", gone := write(tmp_path / "gone.txt", STORY.name), every="1s")
    gone.unlink()
    workspace.source_add("essays", inbox, every="1s")
    servers = [start_light(workspace, "serve") for _ in range(2)]
    try:
        wait_until(lambda: value(workspace, "SELECT count(*) FROM workers") == 2, *servers)
        write_essays(inbox / "a.csv", range(40))
        wait_until(
            lambda: value(workspace, "SELECT count(*) FROM essay WHERE NOT is_pending") == 40, *servers
        )
        wait_until(lambda: value(workspace, "SELECT sum(added) FROM source_runs"), *servers)
    finally:
        for server in servers:
            server.terminate()
        messages = [server.communicate()[1] for server in servers]
    assert [server.returncode for server in servers] == [0, 0], messages
    assert rows(workspace, "SELECT sum(files), sum(added), sum(unchanged) FROM source_runs") == [(1, 40, 0)]
    assert "no such file" in workspace.source_list().last_problem[0]


def test_a_source_is_checked_when_added_and_changed_by_adding_it_again(workspace, inbox):
    with pytest.raises(InputError, match="no such"):
        workspace.source_add("essays", inbox / "typo")
    with pytest.raises(UsageError, match="for essays"):
        workspace.source_add("books", inbox, prompt=THEME)
    for every in ("1h", "2h"):
        workspace.source_add("essays", inbox, every)
    assert workspace.source_list().schedule.tolist() == ["every 02:00:00"]
    workspace.source_remove(inbox)
    assert workspace.source_list().empty


@pytest.mark.parametrize(
    ("cron", "day", "hour"),
    [
        ("0 6 * * 1-5", 8, 9),
        ("0 6 * * 0", 7, 9),
        ("0 6 * * 7", 7, 9),
        ("0 6 20 * mon", 8, 9),
        ("0 */4 * * *", 5, 15),
    ],
)
def test_cron_means_what_it_means_in_a_crontab(cron, day, hour):
    friday_noon = datetime(2024, 1, 5, 12, tzinfo=UTC)
    assert next_run(friday_noon, None, cron, "America/Sao_Paulo") == datetime(2024, 1, day, hour, tzinfo=UTC)


def runs(cron, start=datetime(2024, 1, 5, 12, tzinfo=UTC), zone="UTC"):
    return [(start := next_run(start, None, cron, zone).astimezone(UTC)) for _ in range(8)]


@pytest.mark.parametrize(
    ("cron", "spelt_out"),
    [
        ("0 */24 * * *", "0 0 * * *"),
        ("*/60 * * * *", "0 * * * *"),
        ("10-20/30 * * * *", "10 * * * *"),
        ("5/20 08 * * *", "5,25,45 8 * * *"),
        ("0 0 */31 */12 *", "0 0 1 1 *"),
        ("0 0 1 jan-jun/2 *", "0 0 1 1,3,5 *"),
        ("0 0 1 FEB-4,Dec *", "0 0 1 2,3,4,12 *"),
        ("0 0 * * Fri-Sun", "0 0 * * 5,6,0"),
        ("0 0 * * mon/2", "0 0 * * 1,3,5,0"),
        ("0 0 * * */7", "0 0 * * 0"),
        (" 0\t0  * * * ", "0 0 * * *"),
        ("7~7 0 * * *", "7 0 * * *"),
        ("@hourly", "0 * * * *"),
        ("@daily", "0 0 * * *"),
        ("@midnight", "0 0 * * *"),
        ("@weekly", "0 0 * * 0"),
        ("@monthly", "0 0 1 * *"),
        ("@yearly", "0 0 1 1 *"),
        ("@annually", "0 0 1 1 *"),
    ],
)
def test_every_form_of_the_crontab_manual_is_read(cron, spelt_out):
    assert runs(cron) == runs(spelt_out)


@pytest.mark.parametrize(
    ("cron", "days"),
    [("0 0 10 * sun", [7, 10, 14]), ("0 0 */2 * sun", [7, 21, 11]), ("0 0 last * *", [31, 29, 31])],
)
def test_a_day_and_a_weekday_are_alternatives_unless_one_starts_with_a_star(cron, days):
    assert [each.day for each in runs(cron)[:3]] == days


def test_a_random_minute_is_drawn_once():
    (minute,) = {each.minute for each in runs("10~20 * * * *")}
    assert 10 <= minute <= 20


@pytest.mark.parametrize(
    "start", [datetime(2024, 3, 10, 4, tzinfo=UTC), datetime(2024, 11, 3, 4, tzinfo=UTC)]
)
def test_a_schedule_goes_forward_when_the_clocks_change(start):
    times = [start, *runs("30 * * * *", start, "America/New_York")]
    assert times == sorted(set(times))


@pytest.mark.parametrize(
    "schedule",
    [
        *("10", "0s", "-5m", "soon", "* * *", "61 * * * *", "0 0 * * 9", "*/0 * * * *", "9-3 * * * *"),
        *("1, * * * *", "0 0 0 * *", "0 0 * mon *", "0 0 * janx *", "0 0 30 2 *", "@reboot"),
    ],
)
def test_a_schedule_that_makes_no_sense_is_refused(schedule):
    with pytest.raises(UsageError):
        parse_interval(schedule)
    with pytest.raises(UsageError):
        next_run(datetime.now(UTC), None, schedule, "UTC")
