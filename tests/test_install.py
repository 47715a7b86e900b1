"""The package works outside the checkout, with its data files."""

import os
import subprocess
import sys

import pytest

from bench.data import CHECKOUT

OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, *OFFLINE], check=True)


def wheel(folder):
    pip("wheel", "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_main_job_runs_when_installed(source, sample, tmp_path, store_path):
    target = tmp_path / "installed"
    pip("install", "--target", target, source(tmp_path))

    def run(*command):
        environment = os.environ | {"PYTHONPATH": str(target)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert run(sys.executable, "-c", "import core; print(core.__file__)").startswith(str(target))
    assert (target / "core" / "py.typed").exists()
    script = target / "bin" / "wikiglean"
    run(script, "run", *sample.options, *sample.pages)
    assert "Q135465\tP57\tQ8006" in run(script, "export", "--db", store_path)
