"""Where in the whole value a part is being built."""

from .shapes import Shape

GENEROUS_ROOM = 64


class Place:
    __slots__ = ("name", "position", "room", "trail")

    def __init__(self, room: int, name: str = "", position: int = 0, trail: tuple[Shape, ...] = ()) -> None:
        self.room = room  # the size of the largest optional part worth adding here
        self.name = name  # of the nearest property
        self.position = position  # in the arrays around it, so that their items differ
        self.trail = trail  # the shapes of the containers around it

    def inside(self, container: Shape, name: str, position: int = 0) -> "Place":
        return Place(self.room // 2, name, self.position + position, (*self.trail, container))
