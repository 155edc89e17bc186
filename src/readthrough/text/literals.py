"""What stands among the words of a sentence but is not prose, and so may never be reworded."""

import re

from .document import Span

LITERAL = re.compile(
    r"\b(?:[a-z][a-z0-9+]{1,10}://|www\.|doi:|10\.\d{4,9}/)[^\s<>]*[\w/=#]"  # an address
    r"|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"  # an email
    r"|(?<![\w.@-])(?:[\w-]+\.)+[a-z]{2,12}\b(?:[/?#][^\s<>]*[\w/])?"  # an address without its scheme, or a file
    r"|(?<![\w&#])#[\d/-]*[^\W\d][\w/-]*"  # a tag
    r"|(?<![\w@])@\w(?:[\w:.-]*\w)?"  # a handle, or a citation's key
    r"|(?<=[\[ ])[a-z][a-z:_-]*\d{2,4}\w*(?=[\],;])"  # a citation's key, as it is read
    r"|\$\$[^$]{1,400}\$\$|(?<![\w\\$])\$(?=\S)[^$\n]{0,200}[^\s$\\]\$(?![\d$])"  # math
    r"|\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}"  # a template's tag
)


def literals_in(span: Span) -> list[Span]:
    return [span.cut(span.start + found.start(), span.start + found.end()) for found in LITERAL.finditer(span.text)]
