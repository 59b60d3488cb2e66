from transfer.models.imports import Chunk, Import, SourceId, Upload
from transfer.models.merge import Merge

__all__ = ["Chunk", "Import", "Merge", "SourceId", "Upload"]
