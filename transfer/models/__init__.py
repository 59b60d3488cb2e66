from transfer.models.imports import Chunk, Import, SourceId, Upload

__all__ = ["Chunk", "Import", "SourceId", "Upload"]
