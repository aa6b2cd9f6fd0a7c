from pathlib import Path

from pov_assistant.history.database import Database, default_path


def test_backup_and_restore(command):
    assert command("backup").refused("no history")
    with Database():
        assert command("backup").code == 0
        (copy,) = Path().glob("pov-assistant-*.sqlite3")
        assert command("backup", "novel.txt").refused("never replaced")
        assert command("backup", "nowhere/").refused("no folder")
        assert command("restore", str(copy)).refused("stop the app")
    assert command("restore", "novel.txt").refused("choose another backup")
    assert command("restore", str(default_path())).refused("the history itself")
    done = command("restore", str(copy))
    assert done.code == 0
    assert default_path().read_bytes()[100:] == copy.read_bytes()[100:]
    assert command("restore").out.strip() in done.err.splitlines()[1]
