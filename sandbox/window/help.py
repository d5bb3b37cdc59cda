"""The dialog that F1 opens."""

from PySide6.QtGui import QTextCursor, QTextTable
from PySide6.QtWidgets import QTextBrowser, QWidget

from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog, growth_in
from sandbox.ui.keys import native_keys


def show_help(parent: QWidget, markdown: str) -> None:
    dialog, text = Dialog(parent, "How this works", (700, 620)), QTextBrowser()
    text.setAccessibleName("Help")
    text.setFont(theme.font(min(round(theme.BODY * growth_in(parent)), theme.LARGE)))  # Long lines are hard to follow.
    text.setMarkdown(native_keys(markdown))
    # Qt sets Markdown with no space between its parts.
    block = text.document().firstBlock().next()
    while block.isValid():
        cursor, spacing = QTextCursor(block), block.blockFormat()
        spacing.setTopMargin(0 if cursor.currentTable() else 18 if spacing.headingLevel() else 7)
        cursor.setBlockFormat(spacing)
        block = block.next()
    for table in text.document().rootFrame().childFrames():
        if isinstance(table, QTextTable):
            look = table.format()
            look.setCellPadding(4)
            look.setTopMargin(12)
            table.setFormat(look)
    dialog.fill(text)
    dialog.show()
