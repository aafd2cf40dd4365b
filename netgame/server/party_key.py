"""The party's key and self-signed certificate, by which clients know it at any address and under any host."""

import hmac
import ssl
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from netgame.protocol import tls
from netgame.server.ports import StartError
from netgame.store.database import Store


def _generate(identity: str) -> tuple[str, str]:
    """Return a new key and its certificate, as PEM. It is valid for ever, since a laptop's clock may be wrong."""
    # Imported here because only a party's first start needs it, and it takes 50 ms.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"netgame {identity}")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(1970, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private.decode(), certificate.public_bytes(pem).decode()


class PartyKey:
    """The stored key, ready for TLS. A party that has none yet is given one."""

    def __init__(self, store: Store) -> None:
        self._key, certificate = store.key(_generate)
        self.context = context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.num_tickets = 0  # No session is resumed, so every connection shows the certificate.
        try:
            self.fingerprint = tls.fingerprint(ssl.PEM_cert_to_DER_cert(certificate))
            with tempfile.TemporaryDirectory() as private_folder:  # `ssl` reads a key only from a file.
                path = Path(private_folder, "party.pem")
                path.write_text(self._key + certificate, "ascii")
                context.load_cert_chain(path, password="")
        except (ssl.SSLError, ValueError):
            raise store.damaged("the party's key cannot be read") from None
        except OSError as error:
            raise StartError(f"Cannot write a temporary file ({error.strerror}). Free some space.") from None

    def ticket(self, password: str) -> str:
        """Return what a QR code carries in place of the password, which cannot be worked out from it.

        It lasts for as long as the key and the password do, so also through restarts and hand-overs.
        """
        return (
            hmac.digest(self._key.encode(), password.encode(errors="replace"), "sha256").hex()[:16] if password else ""
        )
