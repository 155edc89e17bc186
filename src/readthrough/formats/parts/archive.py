"""The zip inside which Word, OpenDocument and EPUB keep their XML."""

import io
import zipfile
import zlib

from lxml import etree

from ...errors import InputError
from .limits import check_size

Element = etree._Element
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, KeyError, ValueError, etree.XMLSyntaxError)


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        self.name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self.damaged() from error
        # zipfile reads no more of a member than the size that it declares.
        check_size(sum(member.file_size for member in self._zip.infolist()), name, unpacked=True)
        if any(member.flag_bits & 1 for member in self._zip.infolist()):
            raise self.locked()
        self.members = frozenset(self._zip.namelist())

    def __contains__(self, member: str) -> bool:
        return member in self.members

    def read(self, member: str) -> bytes:
        try:
            return self._zip.read(member)
        except _DAMAGE as error:
            raise self.damaged(member) from error

    def xml(self, member: str) -> Element:
        try:
            return parse_xml(self.read(member))
        except _DAMAGE as error:
            raise self.damaged(member) from error

    def damaged(self, member: str | None = None) -> InputError:
        where = f" (at {member})" if member else ""
        return InputError(
            f"{self.name} is damaged{where}. Save it again from the program that made it, or use a backup."
        )

    def locked(self) -> InputError:
        return InputError(f"{self.name} is locked with a password or copy protection. Give a copy without it.")


def parse_xml(data: bytes) -> Element:
    """Entities stay unresolved, so a document cannot pull in other files."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    return etree.fromstring(data, parser)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
