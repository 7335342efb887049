"""First runs, bad folders and odd text, on a tiny random model and a loopback stand-in for the hub."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from citeguard_ci.errors import CiteguardError
from citeguard_ci.judges.entailment.catalog import MODELS, SOURCE_FILES, find_model
from citeguard_ci.judges.entailment.runtime import EntailmentModel
from citeguard_ci.judges.entailment.store import ensure, is_ready

BASE = MODELS["base"]
PAIR = ("a b c", "b d")
WIDTH = 32
VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "a", "b", "c", "d"]
CONFIG = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "pos_att_type": "p2c|c2p",
    "position_buckets": 16,
    "max_position_embeddings": 512,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "hidden_size": WIDTH,
    "id2label": {"0": "entailment", "1": "neutral", "2": "contradiction"},
}
FIRST_RUN = """
import sys
from pathlib import Path
from citeguard_ci.judges.entailment import catalog, store
try:
    print(store.ensure(catalog.MODELS["base"], Path(sys.argv[1])).name)
except store.ModelUnavailable as error:
    sys.exit(str(error))
"""


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    shapes = {
        "deberta.embeddings.word_embeddings": (len(VOCABULARY), WIDTH),
        "deberta.embeddings.LayerNorm": (WIDTH,),
        "deberta.encoder.rel_embeddings": (32, WIDTH),
        "deberta.encoder.LayerNorm": (WIDTH,),
        "pooler.dense": (WIDTH, WIDTH),
        "classifier": (3, WIDTH),
    }
    for layer in ("deberta.encoder.layer.0", "deberta.encoder.layer.1"):
        for part in ("query", "key", "value"):
            shapes[f"{layer}.attention.self.{part}_proj"] = (WIDTH, WIDTH)
        for part in ("attention.output", "intermediate", "output"):
            shapes[f"{layer}.{part}.dense"] = (WIDTH, WIDTH)
        for part in ("attention.output", "output"):
            shapes[f"{layer}.{part}.LayerNorm"] = (WIDTH,)
    random = np.random.default_rng(0)
    tensors = {}
    for name, shape in shapes.items():
        tensors[f"{name}.weight"] = random.normal(len(shape) == 1, 0.2, shape).astype(np.float16)
        tensors[f"{name}.bias"] = random.normal(0, 0.1, shape[0]).astype(np.float16)
    save_file(tensors, folder / "model.safetensors")
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(VOCABULARY)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    frame = [{"ids": [1]}, {"seq": "A"}, {"ids": [2]}, {"seq": "B"}, {"ids": [2]}]
    tokenizer.post_processor = processors.TemplateProcessing(pair=frame)
    tokenizer.save(str(folder / "tokenizer.json"))
    configure(folder)
    return folder


def configure(folder, **changes):
    (folder / "config.json").write_text(json.dumps(CONFIG | changes))


def build(source):
    return ensure(find_model(source), source.parent / "models")


def folders_in(model_dir):
    return [path.name for path in model_dir.iterdir() if path.is_dir()]


class HubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name = self.path.removeprefix(f"/{BASE.source}/resolve/{BASE.revision}/")
        if name not in SOURCE_FILES or not (self.server.source / name).exists():
            self.send_error(404)
            return
        body = (self.server.source / name).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", BASE.revision)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.server.downloads.append(name)
            self.wfile.write(body[:100])
            if name == "model.safetensors":
                self.server.midway.set()
                self.server.proceed.wait(60)
            self.wfile.write(body[100:])

    do_GET = do_HEAD

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(source):
    with ThreadingHTTPServer(("127.0.0.1", 0), HubHandler) as server:
        server.source, server.downloads = source, []
        server.midway, server.proceed = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.proceed.set()
        server.shutdown()


def start_first_run(port, model_dir):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HOME": str(model_dir.parent / "hub")}
    command = [sys.executable, "-c", FIRST_RUN, model_dir]
    return subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_concurrent_first_runs_download_once_and_keep_only_the_build(hub, tmp_path):
    model_dir = tmp_path / "models"
    first = start_first_run(hub.server_port, model_dir)
    assert hub.midway.wait(60)
    second = start_first_run(hub.server_port, model_dir)
    assert "waiting for another run" in second.stderr.readline()
    hub.proceed.set()
    announcement = "citeguard-ci: downloading the base model (378 MB, once)\n"
    assert first.communicate() == (f"{BASE.identity}\n", announcement)
    assert second.communicate() == (f"{BASE.identity}\n", "")
    assert hub.downloads == list(SOURCE_FILES)
    assert folders_in(model_dir) == [BASE.identity]
    assert not list(model_dir.rglob("*.safetensors"))


def test_a_killed_first_run_is_repaired_by_the_next(hub, source, tmp_path):
    model_dir = tmp_path / "models"
    killed = start_first_run(hub.server_port, model_dir)
    assert hub.midway.wait(60)
    killed.kill()
    killed.communicate()
    assert not is_ready(BASE, model_dir)
    hub.proceed.set()
    assert start_first_run(hub.server_port, model_dir).communicate()[0] == f"{BASE.identity}\n"
    assert folders_in(model_dir) == [BASE.identity]
    downloaded = EntailmentModel(model_dir / BASE.identity)
    (expected,) = EntailmentModel(build(source)).score([PAIR])
    assert downloaded.score([PAIR]) == [pytest.approx(expected, abs=0.01)]


def test_no_network_is_model_unavailable(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        _, message = start_first_run(not_listening.getsockname()[1], tmp_path / "models").communicate()
    assert message.startswith("Cannot download the base model")
    assert "citeguard-ci setup" in message
    assert folders_in(tmp_path / "models") == []


def test_a_file_missing_from_the_hub_is_model_unavailable(hub, source, tmp_path):
    (source / "model.safetensors").unlink()
    _, message = start_first_run(hub.server_port, tmp_path / "models").communicate()
    assert message.splitlines()[1].startswith("Cannot download the base model")


def test_finding_a_model_imports_nothing_heavy():
    script = "import sys, citeguard_ci.judges.entailment.store; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "onnx", "onnxruntime", "huggingface_hub", "tokenizers"}.intersection(loaded)


def test_an_unknown_model_lists_the_choices():
    with pytest.raises(CiteguardError, match="base, large, multilingual"):
        find_model("bsae")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model_type": "bert"}, "model_type"),
        ({"conv_kernel_size": 3}, "conv_kernel_size"),
        ({"id2label": {"0": "yes", "1": "no"}}, "labels are yes, no"),
        ({"hidden_size": "wide"}, "hidden_size"),
        ({"num_hidden_layers": 3}, "Cannot build"),
        ({"num_attention_heads": 5}, "Cannot build"),
    ],
)
def test_other_architectures_are_refused(source, changes, cause):
    configure(source, **changes)
    with pytest.raises(CiteguardError, match=cause):
        build(source)


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
def test_a_broken_source_file_publishes_nothing(source, name):
    (source / name).write_bytes((source / name).read_bytes()[:200])
    with pytest.raises(CiteguardError, match="Cannot build"):
        build(source)
    assert folders_in(source.parent / "models") == []


def test_an_unusable_model_dir_names_the_setting(source):
    with pytest.raises(CiteguardError, match="CITEGUARD_MODEL_DIR"):
        ensure(find_model(source), source / "config.json")


def test_labels_follow_the_config_and_an_edit_changes_the_identity(source):
    (before,) = EntailmentModel(build(source)).score([PAIR])
    configure(source, id2label={"0": "CONTRADICTION", "1": "ENTAILMENT", "2": "NEUTRAL"}, edited=True)
    (after,) = EntailmentModel(build(source)).score([PAIR])
    assert after == pytest.approx((before.neutral, before.contradiction, before.entailment))


@pytest.mark.parametrize("name", ["weights.bin", "model.onnx", "tokenizer.json", "checksums.json"])
def test_one_changed_byte_is_reported_and_deleting_the_folder_cures_it(source, name):
    folder = build(source)
    content = bytearray((folder / name).read_bytes())
    content[5] ^= 1
    (folder / name).write_bytes(content)
    with pytest.raises(CiteguardError, match="Delete that folder") as raised:
        EntailmentModel(folder)
    assert str(folder) in str(raised.value)
    shutil.rmtree(folder)
    assert sum(EntailmentModel(build(source)).score([PAIR])[0]) == pytest.approx(1)


def test_each_pair_scores_alike_alone_and_among_odd_ones(source):
    model = EntailmentModel(build(source))
    pairs = [PAIR, ("", ""), ("\ud800 \0 🙂", "a"), ("a b " * 500_000, "c d " * 500_000), ("a" * 99_999, " ")]
    assert model.score(pairs) == [model.score([pair])[0] for pair in pairs]
    assert model.score([]) == []


def test_only_the_longer_side_is_truncated(source):
    model = EntailmentModel(build(source))
    long, cut, short = "a " * 507 + "c " * 99, "a " * 507, "b d"
    assert model.score([(long, short), (short, long)]) == model.score([(cut, short), (short, cut)])
    assert model.score([(long, "b d")]) != model.score([(long, "b c")])


def test_a_separator_in_the_text_does_not_split_it(source):
    model = EntailmentModel(build(source))
    assert model.score([("a [SEP] b", "c")]) == model.score([("a b", "c")])
