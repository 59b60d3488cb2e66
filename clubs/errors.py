from django.utils.functional import Promise


class Refusal(Exception):
    """A request that is not carried out: a code for programs, and a sentence that names the cause.

    Pages show the sentence, the API answers with `status`, and commands exit with it.
    """

    status = 400

    def __init__(self, code: str, message: str | Promise) -> None:
        super().__init__(str(message))
        self.code = code
        self.message = str(message)


class NotAllowed(Refusal):
    status = 403


class Conflict(Refusal):
    """Sound in itself, but not as things now stand."""

    status = 409


class TooMany(Refusal):
    status = 429
