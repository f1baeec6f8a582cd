from entrelinhas.cli.essays.options import *  # noqa: F403
