"""The search box, sketches, characters, keywords and the reader."""

from fastapi import APIRouter

from entrelinhas.web.reading import casting, characters, keywords, reader, search, sketch

router = APIRouter()
for module in (search, sketch, characters, casting, keywords, reader):
    router.include_router(module.router)
