from ssl import SSLError

from django.core.mail.backends.smtp import EmailBackend


class Backend(EmailBackend):
    """For smtps://, which means TLS from the first byte. Earlier versions took it for STARTTLS, so that works too."""

    def open(self) -> bool | None:
        try:
            return super().open()
        except SSLError as error:
            if error.reason != "WRONG_VERSION_NUMBER":  # What a greeting in plain text looks like to TLS.
                raise
        self.use_ssl, self.use_tls = False, True
        return super().open()
