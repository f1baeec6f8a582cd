import subprocess
import sys
from pathlib import Path

SCRIPT = """
import sys
from pathlib import Path

sys.modules |= dict.fromkeys(["psycopg", "pydantic_settings", "platformdirs", "spacy", "pgvector"])
from benchmarks import gpu

shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
model = gpu.random_model(Path(sys.argv[1]), shape)
gpu.check_everything(model, gpu.find(sys.argv[1]), gpu.random_sentences(6))
"""


def test_the_gpu_check_runs_on_any_device_without_the_services_libraries(tmp_path):
    command = [sys.executable, "-c", SCRIPT, tmp_path]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
    assert printed.count("cosine") == 6
