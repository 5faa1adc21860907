"""The compiled schemas used most recently, up to a total size."""

from collections import OrderedDict
from threading import Lock

from .caller_schema import CallerSchema


class SchemaCache:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.memory = 0
        self._schemas: OrderedDict[bytes, CallerSchema] = OrderedDict()
        self._lock = Lock()  # one process can run several servers, each on a thread of its own

    def get(self, encoded: bytes) -> CallerSchema | None:
        with self._lock:
            schema = self._schemas.get(encoded)
            if schema is not None:
                self._schemas.move_to_end(encoded)
            return schema

    def put(self, encoded: bytes, schema: CallerSchema) -> None:
        with self._lock:
            if schema.memory > self.capacity or encoded in self._schemas:
                return
            self._schemas[encoded] = schema
            self.memory += schema.memory
            while self.memory > self.capacity:
                self.memory -= self._schemas.popitem(last=False)[1].memory
