"""The address guard, proxies and certificates, with a fake resolver and loopback servers only."""

import datetime
import ipaddress
import socket
import ssl
import threading

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from repos import needs_symlinks
from sites import Site, page

from citeguard_ci.sources.web.guard import is_public, looks_private

FACT = "The Orla bridge is 412 metres long."


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fe80::1%eth0",
        "fc00::1",
        "::ffff:127.0.0.1",
        "64:ff9b::7f00:1",
        "2002:7f00:1::",
        "::7f00:1",
        "ff02::1",
        "fec0::1",
    ],
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)
    assert looks_private(address)


def test_names_and_other_spellings():
    assert all(map(looks_private, ["localhost", "wiki", "wiki.internal.", "2130706433", "0x7f.1", "127.1"]))
    assert not any(map(looks_private, ["example.org", "93.184.216.34", "64:ff9b::5db8:d822"]))


def test_a_private_host_is_read_only_when_allowed(site, resolver, cli, monkeypatch):
    monkeypatch.delenv("CITEGUARD_ALLOW_HOSTS")
    resolver["wiki.example.org"] = "127.0.0.1"
    site.serve("/page", page(FACT))
    for host in ("127.0.0.1", "wiki.example.org"):
        assert f"--allow-host {host}" in cli("source", f"http://{host}:{site.port}/page").err
    assert site.requests == []
    assert FACT in cli("source", f"http://wiki.example.org:{site.port}/page", "--allow-host", "wiki.example.org").out


def test_a_redirect_is_vetted_too(site, cli, monkeypatch):
    monkeypatch.delenv("CITEGUARD_ALLOW_HOSTS")
    inner = Site()
    url = site.serve("/out", "", 302, {"Location": inner.serve("/secret", page(FACT))})
    result = cli("source", url, "--allow-host", f"127.0.0.1:{site.port}")
    inner.close()
    assert (result.code, "private" in result.err, inner.requests) == (1, True, [])


def test_a_services_private_address_is_not_open_to_citations(cli, idle_services):
    assert "private" in cli("source", f"{idle_services.url}/wayback/cdx/search/cdx").err


def test_headers_stay_with_their_host(site, resolver, cli, monkeypatch):
    resolver.update({"wiki.example.org": "127.0.0.1", "cdn.example.org": "127.0.0.1"})
    monkeypatch.setenv("CITEGUARD_ALLOW_HOSTS", "wiki.example.org,cdn.example.org")
    monkeypatch.setenv("CITEGUARD_HEADERS", "wiki.example.org Authorization: Bearer s3cret")
    site.serve("/a", "", 302, {"Location": "/b"})
    site.serve("/b", "", 302, {"Location": f"http://cdn.example.org:{site.port}/c"})
    site.serve("/c", page(FACT))
    assert FACT in cli("source", f"http://wiki.example.org:{site.port}/a").out
    assert [headers["Authorization"] for _, headers in site.requests] == ["Bearer s3cret", "Bearer s3cret", None]
    monkeypatch.setenv("CITEGUARD_HEADERS", "s3cret")
    result = cli("source", site.url)
    assert (result.code, "s3cret" in result.err) == (2, False)


@pytest.fixture
def archive(monkeypatch):
    server = Site()
    server.serve("/cdx/search/cdx", "[]")
    monkeypatch.setenv("CITEGUARD_WAYBACK_URL", server.url)
    yield server
    server.close()


def test_an_unknown_name_is_dead_only_when_the_network_works(resolver, cli, archive):
    url = "https://made-up.example.org/paper"
    assert "dead:" in cli("source", url).err
    assert "network:" in cli("source", url, "--no-archive").err
    assert len(archive.requests) == 1
    resolver["127.0.0.1"] = socket.gaierror(socket.EAI_NONAME, "no network")
    assert "network:" in cli("source", url).err


def test_no_private_or_secret_address_goes_to_the_archive(site, resolver, cli, archive):
    resolver["wiki.example.org"] = "127.0.0.2"
    urls = [f"{site.url}/gone", "http://wiki.example.org/a", "http://wiki.corp.example.org/a", "http://wiki/a"]
    for url in [*urls, "http://gone.example.org/a?access_token=1", "http://me:pass@gone.example.org/"]:
        assert cli("source", url).code == 1
    assert archive.requests == []


def test_a_resolver_that_hangs_gives_a_warning(resolver, cli, repo, archive):
    never = threading.Event()
    resolver["docs.example.org"] = lambda: never.wait(60) and "127.0.0.1"
    repo.stage("a.md", f"{FACT} ([source](https://docs.example.org/orla))\n")
    result = cli("check", "--staged", "--format", "json")
    never.set()
    assert (result.code, result.rules, archive.requests) == (0, ["unreachable-source"], [])


def test_a_proxy_is_used_for_public_names_only(site, resolver, cli, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    monkeypatch.setenv("https_proxy", site.url)
    resolver["wiki.example.org"] = "127.0.0.2"
    site.serve("http://docs.example.org/orla", page(FACT))
    assert FACT in cli("source", "http://docs.example.org/orla").out
    assert "private" in cli("source", "http://wiki.example.org/orla").err
    assert "through the proxy" in cli("source", "https://docs.example.org/orla", "--no-archive").err
    assert list(site.hits) == ["http://docs.example.org/orla", "docs.example.org:443"]


def test_a_custom_authority_is_trusted_only_when_named(site, cli, monkeypatch, tmp_path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "test")])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (tmp_path / "ca.pem").write_bytes(certificate.public_bytes(pem))
    (tmp_path / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "ca.pem", tmp_path / "key.pem")
    secure = Site(tls)
    url = secure.serve("/orla", page(FACT))
    assert "tls:" in cli("source", url).err
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert FACT in cli("source", url).out
    secure.close()


@pytest.mark.parametrize("target", [".env", ".git/config", "../outside.txt", "link.txt"])
@needs_symlinks
def test_a_file_source_stays_among_the_repositorys_files(repo, cli, target):
    (repo.path.parent / "outside.txt").write_text("The key is s3cret.")
    (repo.path / "link.txt").symlink_to("../outside.txt")
    repo.write(".gitignore", ".env\n")
    repo.write(".env", "The key is s3cret.")
    repo.write("a.md", f"The key is a word, per [the file]({target}).\n")
    result = cli("check", "a.md", "--format", "json")
    assert (result.rules, "s3cret" in result.out) == (["unreachable-source"], False)
