"""The settings. A newcomer sees four; the method and its parameters are on the Advanced tab."""

import dataclasses
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QGroupBox,
    QPushButton,
    QSpinBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from organizer.collection.model import MAX_DEPTH
from organizer.support.errors import OrganizerError
from organizer.ui.features.settings.path_field import PathField
from organizer.ui.kit import messages
from organizer.workflows.settings import DEFAULTS, LANGUAGES, METHODS, Appearance, Options

Button = QDialogButtonBox.StandardButton
LARGEST_PARAMETER = 1_000_000
PARAMETERS = {
    f.name: f.metadata["title"] for f in dataclasses.fields(DEFAULTS) if f.metadata and f.name != "shape"
}
APPEARANCES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


class ParameterBox(QGroupBox):
    def __init__(self, title: str, defaults: Any) -> None:
        super().__init__(title)
        self._defaults = defaults
        self.editors: dict[str, QWidget] = {}
        form = QFormLayout(self)
        for field in dataclasses.fields(defaults):
            text = field.metadata["help"]
            self.editors[field.name] = editor = self._editor(field.default)
            form.addRow(text[0].upper() + text[1:], editor)

    @staticmethod
    def _editor(default: object) -> QWidget:
        if isinstance(default, bool):
            return QCheckBox()
        if isinstance(default, int):
            return QSpinBox(maximum=LARGEST_PARAMETER)
        return QDoubleSpinBox(decimals=3, singleStep=0.01, maximum=LARGEST_PARAMETER)

    @staticmethod
    def _property(editor: QWidget) -> str:
        return "checked" if isinstance(editor, QCheckBox) else "value"

    def set_values(self, values: object) -> None:
        for name, editor in self.editors.items():
            editor.setProperty(self._property(editor), getattr(values, name))

    def values(self) -> Any:
        values = {name: editor.property(self._property(editor)) for name, editor in self.editors.items()}
        return dataclasses.replace(self._defaults, **values)


class SettingsDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        appearance: Appearance,
        options: Options,
        apply: Callable[[Appearance, Options], None],
        set_up_wikipedia: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._options, self._apply = options, apply
        self.appearance = QComboBox()
        for value, text in APPEARANCES.items():
            self.appearance.addItem(text, value)
        self.language = QComboBox()
        for code, text in {"": "In the collection’s language", **LANGUAGES}.items():
            self.language.addItem(text, code)
        self.depth_limit = QSpinBox(maximum=MAX_DEPTH)
        self.depth_limit.setSpecialValueText("Automatic")
        self.model = PathField("Model folder", "Download the model once", folder=True)
        self.method = QComboBox()
        for name, method in METHODS.items():
            self.method.addItem(method.caption, name)
        self.ontology = PathField("Ontology file", "WordNet", folder=False)
        self.wikipedia = QPushButton("Save and Set Up Wikipedia…", autoDefault=False)
        self.wikipedia.clicked.connect(lambda: set_up_wikipedia() if self._accept() else None)
        self.boxes = {key: ParameterBox(title, getattr(DEFAULTS, key)) for key, title in PARAMETERS.items()}

        self.tabs = QTabWidget()
        general = self._page("General")
        general.addRow("&Appearance", self.appearance)
        general.addRow("&Folder names", self.language)
        general.addRow("&Levels of folders", self.depth_limit)
        general.addRow("", messages.label("The most levels that Organize makes.", "muted"))
        general.addRow("&Model folder", self.model)
        general.addRow("", messages.label("A copy of the language model, for use offline.", "muted"))
        self._advanced = advanced = self._page("Advanced")
        advanced.addRow("M&ethod", self.method)
        advanced.addRow("&Wikipedia", self.wikipedia)
        advanced.addRow("&Ontology file", self.ontology)
        advanced.addRow("", messages.label("MeSH descriptor XML or OBO, in place of WordNet.", "muted"))
        for box in self.boxes.values():
            advanced.addRow(box)

        self.problem = messages.paragraph(style="strong")
        self.problem.hide()
        self.buttons = QDialogButtonBox(Button.Ok | Button.Cancel | Button.RestoreDefaults)
        self.buttons.accepted.connect(self._accept)
        self.buttons.rejected.connect(self.reject)
        self.buttons.button(Button.RestoreDefaults).clicked.connect(lambda: self._fill("system", DEFAULTS))
        column = QVBoxLayout(self)
        for widget in (self.tabs, self.problem, self.buttons):
            column.addWidget(widget)
        self.setMinimumWidth(560)
        self.method.currentIndexChanged.connect(self._show_parameters)
        self._fill(appearance, options)

    def _page(self, title: str) -> QFormLayout:
        page = QWidget()
        self.tabs.addTab(page, title)
        form = QFormLayout(page)
        form.setContentsMargins(18, 18, 18, 18)
        form.setHorizontalSpacing(16)
        form.setVerticalSpacing(8)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        return form

    def _fill(self, appearance: Appearance, options: Options) -> None:
        self.appearance.setCurrentIndex(self.appearance.findData(appearance))
        self.language.setCurrentIndex(self.language.findData(options.language))
        self.depth_limit.setValue(options.shape.depth)
        self.model.set_path(options.model)
        self.method.setCurrentIndex(self.method.findData(options.method))
        self.ontology.set_path(options.ontology)
        for field, box in self.boxes.items():
            box.set_values(getattr(options, field))
        self.problem.hide()
        self._show_parameters()

    def _show_parameters(self) -> None:
        method = METHODS[self.method.currentData()]
        self._advanced.setRowVisible(self.wikipedia, method.needs_wikipedia)
        for field, box in self.boxes.items():
            box.setVisible(field in method.reads)

    def _accept(self) -> bool:
        try:
            options = dataclasses.replace(
                self._options,
                method=self.method.currentData(),
                shape=dataclasses.replace(self._options.shape, depth=self.depth_limit.value()),
                language=self.language.currentData(),
                model=self.model.path(),
                ontology=self.ontology.path(),
                **{field: box.values() for field, box in self.boxes.items()},
            )
        except OrganizerError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return False
        self.accept()
        self._apply(self.appearance.currentData(), options)
        return True
