"""What `judge install` refuses before it starts, and the settings that it takes from conda."""

import os
import sys
import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from judge.core.errors import InputError
from judge.core.program import Language
from judge.programs.installing.installation import link_of, links_folder
from judge.programs.installing.installer import RATTLER, check_installable, require_rattler
from judge.programs.installing.settings import load_settings
from judge.spec.languages import shipped_languages

TOY = Language("toy", "Toy", (".toy",), ("toy",), install="ask its author", conda=("toy",))


@pytest.fixture
def condarc(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path)})
    return tmp_path / ".condarc"


def test_the_shipped_packages_and_usual_versions_pass():
    for language in shipped_languages():
        if language.conda:
            check_installable(language, ("numpy", "numpy>=2,<3", "numpy=2.1", "numpy 2.*"))


@pytest.mark.parametrize(
    "spec",
    [
        "other::toy",
        "http://127.0.0.1/toy-1-0.conda",
        "./toy",
        "toy[channel=other]",
        "a,b",
        "a b",
        "",
    ],
)
def test_a_package_comes_from_conda_forge_alone(spec):
    for language, libraries in ((TOY, (spec,)), (replace(TOY, conda=(spec,)), ())):
        with pytest.raises(InputError, match="one package of conda-forge"):
            check_installable(language, libraries)


def test_a_language_that_conda_forge_lacks_gets_its_own_advice():
    with pytest.raises(InputError, match="fix: ask its author"):
        check_installable(replace(TOY, conda=()), ())


def test_the_missing_extra_is_named_as_pyproject_has_it(monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["install"] == [RATTLER]
    monkeypatch.setitem(sys.modules, "rattler", None)
    with pytest.raises(InputError, match=f"pip install .*'{RATTLER}'"):
        require_rattler()


@given(st.text("./%2Ea", min_size=1), st.text("./%2Ea", min_size=1))
def test_each_language_has_a_link_of_its_own(one, other):
    assert link_of(one).resolve().parent == links_folder()
    assert (link_of(one) == link_of(other)) == (one == other)


@pytest.mark.parametrize(
    "text",
    [
        "channel_alias: http://127.0.0.1/m/\nchannels: [defaults]\nproxy_servers:",
        "\ufeffcustom_channels:\r\n  conda-forge: http://127.0.0.1/m\r\n",
        "mirrored_channels: {conda-forge: ['http://127.0.0.1/m/conda-forge']}",
    ],
)
def test_each_way_to_name_a_mirror(condarc, text):
    condarc.write_text(text)
    assert list(load_settings().mirrors.values()) == [["http://127.0.0.1/m/conda-forge"]]


def test_a_proxy_and_a_certificate(condarc):
    condarc.write_text("proxy_servers: {https: 'http://127.0.0.1:3128'}\nssl_verify: ~/ca.pem")
    settings = load_settings()
    assert (settings.proxy_https, settings.tls_no_verify) == ("http://127.0.0.1:3128/", None)
    assert os.environ["SSL_CERT_FILE"] == str(condarc.with_name("ca.pem"))


@pytest.mark.parametrize(
    ("text", "said"),
    [("a: 1\nb: c: d", r"\.condarc:2: "), ("words", "not a YAML map"), ("ssl_verify: []", "ssl_")],
)
def test_a_broken_condarc_is_named(condarc, text, said):
    condarc.write_text(text)
    with pytest.raises(InputError, match=said):
        load_settings()
