import os
import shutil
import subprocess
import sys

import pytest

import dev


def test_an_install_is_repeated_only_when_its_inputs_change(tmp_path):
    pins, installs = tmp_path / "pins", []
    for content in ("a==1", "a==1", "a==2"):
        pins.write_text(content)
        dev.once(tmp_path / "stamp", [pins], lambda: installs.append(pins.read_text()))
    assert installs == ["a==1", "a==2"]


def test_a_failed_install_is_not_remembered(tmp_path):
    with pytest.raises(dev.TaskError, match="exited with status 3"):
        dev.once(tmp_path / "stamp", [], lambda: dev.run(sys.executable, "-c", "exit(3)"))
    assert not (tmp_path / "stamp").exists()


def test_a_wrong_chromium_setting_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("CHROMIUM", str(tmp_path / "absent"))
    with pytest.raises(dev.TaskError, match="CHROMIUM is set to"):
        dev.system_chromium()


def machine_without_browser(monkeypatch, *, download_works, user):
    """Stand in for the installers. The returned list receives the name of each that succeeds."""
    installed = []

    def status(*command, **_):
        if dev.START_PLAYWRIGHT_CHROMIUM in command:
            return int("playwright" not in installed)
        if "playwright" in command and not download_works:
            return 1
        if "install" in command:
            installed.append("playwright" if "playwright" in command else "apt")
        return 0

    monkeypatch.setattr(dev, "status", status)
    monkeypatch.setattr(dev, "system_chromium", lambda: "chromium" if "apt" in installed else None)
    monkeypatch.setattr(shutil, "which", str)
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    return installed


@pytest.mark.parametrize(("download_works", "installer"), [(True, "playwright"), (False, "apt")])
def test_a_browser_is_installed_once(monkeypatch, download_works, installer):
    installed = machine_without_browser(monkeypatch, download_works=download_works, user=0)
    dev.install_browser()
    dev.install_browser()
    assert installed == [installer]


def test_with_no_way_to_get_a_browser_the_user_is_told(monkeypatch):
    machine_without_browser(monkeypatch, download_works=False, user=1000)
    with pytest.raises(dev.TaskError, match="install Chromium"):
        dev.install_browser()


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_skipped_test_fails_the_run(tmp_path, workers):
    shutil.copy(dev.ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_it.py").write_text("import pytest\ndef test_it(): pytest.skip()\n")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--numprocesses", workers],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(dev.ROOT / "build_tools")},
        capture_output=True,
    )
    assert done.returncode == 1
    assert b"A skip counts as a failure: test_it.py::test_it" in done.stdout
