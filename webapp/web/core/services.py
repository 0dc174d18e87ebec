"""The app's long-lived objects: its settings, store, library and scheduler."""

from pathlib import Path
from typing import NamedTuple

from flask import Flask, current_app

from ...library import Library
from ...scheduler import Budgets, Scheduler
from ...settings import Settings
from ...store.quotas import Quotas
from ...store.store import Store


class Services(NamedTuple):
    settings: Settings
    store: Store
    library: Library
    scheduler: Scheduler


def install(app: Flask, settings: Settings, budgets: Budgets) -> None:
    quotas = Quotas(
        settings.max_boards,
        settings.max_links,
        settings.max_megabytes,
        settings.max_classes,
        settings.max_pupils,
        settings.max_database_megabytes,
    )
    app.extensions["lifeboard"] = Services(
        settings,
        Store(settings.database(), quotas, settings.retention_days, budgets.lock, settings.data),
        Library(Path(settings.patterns) if settings.patterns else None),
        Scheduler(budgets, settings.compute_seconds, settings.threads),
    )


def services() -> Services:
    found: Services = current_app.extensions["lifeboard"]
    return found


def store() -> Store:
    return services().store


def budgets() -> Budgets:
    return services().scheduler.budgets
