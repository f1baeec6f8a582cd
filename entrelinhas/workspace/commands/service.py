"""Workers, sources, models and the database."""

from entrelinhas.workspace.commands.base import Commands, T, change, command, method
from entrelinhas.workspace.service import database, exports, removal, sources, training, upgrades
from entrelinhas.workspace.service import models as model_choice
from entrelinhas.workspace.service import work as workers


class Service(Commands[T]):
    work = command(workers.work)
    status = command(workers.status)
    retry = command(workers.retry)
    source_add = change(sources.source_add)
    source_remove = change(sources.source_remove)
    source_list = command(sources.source_list)
    serve = command(sources.serve)
    models = command(model_choice.models)
    models_upgrade = change(upgrades.models_upgrade)
    models_use = change(model_choice.models_use)
    models_activate = change(model_choice.models_activate)
    train_grader = command(training.train_grader)
    train_off_topic = command(training.train_off_topic)
    train_encoder = command(training.train_encoder)
    train_list = command(training.train_list)
    remove = change(removal.remove)
    export_table = command(exports.export_table)
    export_snapshot = command(exports.export_snapshot)
    sql = command(database.sql)
    db_stop = command(database.db_stop)
    db_backup = command(database.db_backup)
    db_restore = command(database.db_restore)
    db_url = method(database.db_url)
    db_reader = method(database.db_reader)
