"""Downloads a file from an http(s) address."""

import hashlib
import mimetypes
import tempfile
import time
import weakref
from email.message import Message
from email.utils import collapse_rfc2231_value
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from entrelinhas.errors import InputError, UnavailableError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.ingest.file import MEGABYTE, File, decode_name, streamed_file

LARGEST_DOWNLOAD = 512 * MEGABYTE
SILENT_SECONDS = 30
LONGEST_SECONDS = 900
# These end an address without saying what it serves.
NOT_FORMATS = (".php", ".asp", ".aspx", ".ashx", ".jsp", ".do", ".action", ".cgi", ".cfm", ".images")
# Python's own list lacks these, or takes them from the machine's, which may be missing.
MEDIA_TYPES = {
    "application/csv": ".csv",
    "application/epub+zip": ".epub",
    "application/jsonl": ".jsonl",
    "application/tei+xml": ".xml",
    "application/vnd.apache.parquet": ".parquet",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/x-csv": ".csv",
    "application/x-msexcel": ".xls",
    "application/x-ndjson": ".jsonl",
    "application/x-parquet": ".parquet",
    "application/x-pdf": ".pdf",
    "application/x-zip": ".zip",
    "application/x-zip-compressed": ".zip",
    "application/xhtml+xml": ".html",
    "application/xml": ".xml",
    "application/zip-compressed": ".zip",
    "multipart/x-zip": ".zip",
    "text/comma-separated-values": ".csv",
    "text/json": ".json",
    "text/x-csv": ".csv",
}


def is_url(given: object) -> bool:
    return isinstance(given, str) and given.lower().startswith(("http://", "https://"))


def label(url: str) -> str:
    """The address without its password and query, which may be secret. A hash tells queries apart."""
    scheme, _, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    place, _, query = (host.rpartition("@")[2] + slash + path).partition("#")[0].partition("?")
    mark = f"?{hashlib.sha256(query.encode()).hexdigest()[:8]}" if query else ""
    return f"{scheme}://{place}{mark}"


def download(url: str, known_signature: str | None = None) -> File:
    """If the server says that the file still has the known signature, its body is not fetched."""
    import requests

    origin = label(url)
    # The file has no name on disk, so that a killed process leaves no essay behind.
    body = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        with requests.get(url, stream=True, timeout=SILENT_SECONDS) as response:
            if not response.ok:
                raise UnavailableError(f"{origin}: the server answered {response.status_code}.")
            headers, deadline = response.headers, time.monotonic() + LONGEST_SECONDS
            declared = int(headers.get("Content-Length") or 0)
            stamp = headers.get("ETag") or headers.get("Last-Modified")
            signature, content = stamp and f"{stamp} {declared}", hashlib.sha256()
            for data in () if signature and signature == known_signature else response.iter_content(1 << 16):
                if max(declared, body.tell() + len(data)) > LARGEST_DOWNLOAD:
                    raise InputError(f"{origin}: it is larger than the limit of {LARGEST_DOWNLOAD:,} bytes.")
                if time.monotonic() > deadline:
                    raise requests.Timeout
                body.write(data)
                content.update(data)
    except (requests.RequestException, ValueError) as error:
        # The library's message would repeat the whole address.
        raise UnavailableError(f"{origin}: it cannot be downloaded ({type(error).__name__}).") from None

    name = _name(response.url, headers.get("Content-Disposition", ""), headers.get("Content-Type", ""))
    file = streamed_file(origin, name, body, signature or content.hexdigest())
    weakref.finalize(file.open, body.close)
    return file


def _name(url: str, disposition: str, content_type: str) -> str:
    path = clean_line(_file_name(disposition) or unquote(urlsplit(url).path))
    name = PurePosixPath(path.replace("\\", "/")).name or "index"
    media = content_type.partition(";")[0].strip().lower()
    suffix = PurePosixPath(name).suffix.lower()
    if suffix[1:].isalpha() and len(suffix) <= 8 and suffix not in NOT_FORMATS:
        return name
    return name + (MEDIA_TYPES.get(media) or mimetypes.guess_extension(media) or "")


def _file_name(disposition: str) -> str:
    """`filename*` is the real name, and `filename` a stand-in for clients that cannot read it."""
    message = Message()
    message["Content-Disposition"] = disposition
    names = [value for key, value in message.get_params([], "Content-Disposition") if key == "filename"]
    encoded = [collapse_rfc2231_value(each) for each in names if isinstance(each, tuple)]
    # A header is read as Latin-1, but many servers write UTF-8 in it.
    plain = [decode_name(each.encode("latin-1")) for each in names if isinstance(each, str)]
    return next(filter(None, encoded + plain), "")
