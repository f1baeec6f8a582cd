"""The parts of the themes that essays answer."""

from entrelinhas.workspace.commands.base import Commands, T, change, command
from entrelinhas.workspace.essays import themes


class Themes(Commands[T]):
    theme_list = command(themes.theme_list)
    theme_edit = change(themes.theme_edit)
    theme_reset = change(themes.theme_reset)
