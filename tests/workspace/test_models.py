import shutil

import pytest

import entrelinhas
from entrelinhas.analysis.encoder import precision
from entrelinhas.analysis.encoder.adaptation import Adaptation
from entrelinhas.errors import InputError, MachineError, ModelError
from tests.support import STORY, rows, save_tiny_model, value, write

VECTORS = "SELECT text, embedding::text FROM windows ORDER BY occurrence_id, size"


def active_encoder(workspace):
    return value(workspace, "SELECT active_model('book-encoder')")


@pytest.fixture
def trainable(mined, tmp_path):
    words = STORY.read_text(encoding="utf-8").split()
    mined.mine(write(tmp_path / "mais.txt", " ".join(words[100:] + words[:100] + words[::2])))
    return mined


def test_old_results_stay_until_the_new_encoder_is_done_and_return_on_rollback(mined, tmp_path):
    first, vectors, families = active_encoder(mined), rows(mined, VECTORS), mined.patterns()
    mined.models_use("book-encoder", str(save_tiny_model(tmp_path / "other", "xlm-roberta", hidden_size=16)))
    mined.work(stages=["embed", "link"])
    assert rows(mined, VECTORS) == vectors
    assert mined.patterns().equals(families)
    mined.work()
    assert rows(mined, "SELECT DISTINCT vector_dims(embedding) FROM windows") == [(16,)]
    assert not mined.patterns().empty
    mined.models_activate(first)
    assert "embed" not in mined.work().stage.tolist()
    assert rows(mined, VECTORS) == vectors


def test_the_workspace_keeps_its_encoder_whatever_a_worker_is_set_to(mined, tmp_path):
    with entrelinhas.open(tmp_path, mined.settings.database_url, book_encoder="/no/such/model") as other:
        other.mine(write(tmp_path / "mais.txt", "Então o escravo voltou."))
    assert value(mined, "SELECT count(*) FROM models WHERE role = 'book-encoder'") == 1
    assert value(mined, "SELECT count(*) FROM windows WHERE text = 'o escravo voltou'") == 1


def test_precision_belongs_to_the_model_and_not_to_the_worker(mined, tiny_bert, tmp_path):
    first, vectors = active_encoder(mined), rows(mined, VECTORS)
    mined.models_use("book-encoder", str(tiny_bert), "int7")
    with entrelinhas.open(tmp_path, mined.settings.database_url, precision="float") as other:
        other.work()
    listed = mined.models().query("role == 'book-encoder'")
    assert listed[["precision", "state"]].values.tolist() == [["float", "idle"], ["int7", "active"]]
    assert listed.fingerprint.is_unique
    rounded = rows(mined, VECTORS)
    assert rounded != vectors
    assert [text for text, _ in rounded] == [text for text, _ in vectors]
    mined.models_use("book-encoder", str(tiny_bert))
    mined.work()
    assert active_encoder(mined) == first


@pytest.mark.parametrize(("least", "chosen"), [(0.9, "int8"), (1.0, "float")])
def test_integers_are_chosen_only_if_they_are_faithful(workspace, tiny_bert, monkeypatch, least, chosen):
    monkeypatch.setattr(precision, "fastest_precision", lambda *_: "int8")
    monkeypatch.setattr(precision, "LEAST_CENTRED_COSINE", least)
    assert workspace.models_use("book-encoder", str(tiny_bert)).precision.tolist() == [chosen]


def test_changed_weights_are_refused_and_blamed_on_no_row(workspace, tiny_bert, tmp_path):
    folder = shutil.copytree(tiny_bert, tmp_path / "model")
    workspace.models_use("book-encoder", str(folder))
    workspace.close()
    save_tiny_model(folder, "bert", seed=1)
    with pytest.raises(ModelError, match="have changed"):
        workspace.mine(STORY, "escravidao")
    assert workspace.status().failed.sum() == 0


def test_training_needs_enough_text(mined):
    with pytest.raises(InputError, match="needs 1,000 words"):
        mined.train_encoder()


def test_a_trained_encoder_lowers_the_held_out_loss_and_loads_on_another_host(trainable, tmp_path):
    base, vectors = active_encoder(trainable), rows(trainable, VECTORS)
    trainable.train_encoder(epochs=6)
    trainable.work()
    job = trainable.train_list().iloc[0]
    assert (job.state, job.epochs_done, active_encoder(trainable)) == ("finished", 6, base)
    assert job.outcome["held_out_loss_after"] < job.outcome["held_out_loss_before"]
    with entrelinhas.open(tmp_path / "another host", trainable.settings.database_url) as other:
        other.models_activate(job.model_id)
        other.work()
    assert active_encoder(trainable) == job.model_id
    assert [text for text, _ in rows(trainable, VECTORS)] == [text for text, _ in vectors]
    assert not set(rows(trainable, VECTORS)) & set(vectors)


def test_an_interrupted_job_resumes_and_ends_as_an_undisturbed_one(trainable, monkeypatch):
    trainable.train_encoder(epochs=2)
    trainable.work()
    train_epoch, trained = Adaptation.train_epoch, []

    def interrupted_once(self, sequences, epoch, epochs):
        trained.append(epoch)
        if trained == [1, 2]:
            raise MachineError("the power failed")
        return train_epoch(self, sequences, epoch, epochs)

    monkeypatch.setattr(Adaptation, "train_epoch", interrupted_once)
    trainable.train_encoder(epochs=2)
    with pytest.raises(MachineError):
        trainable.work()
    trainable.work()
    assert trained == [1, 2, 2]
    first, second = trainable.train_list().outcome
    assert first == second
