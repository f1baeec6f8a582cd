from entrelinhas.cli.essays.loading import *  # noqa: F403
