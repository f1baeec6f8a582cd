from entrelinhas.reports.essays.corrections import *  # noqa: F403
