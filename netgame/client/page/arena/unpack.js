// As much of msgpack as a snapshot uses: arrays, integers, bins, short strings, nil and booleans.

/** @param {Uint8Array} bytes */
export const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Every value in the bytes, in order. @param {Uint8Array} bytes @returns {any[]} */
export function unpack(bytes) {
  let offset = 0;

  /** @param {number} length */
  function take(length) {
    offset += length;
    if (offset > bytes.length) throw new RangeError("A msgpack value is cut short.");
    return bytes.subarray(offset - length, offset);
  }
  /** @param {number} size */
  const unsigned = (size) => take(size).reduce((number, byte) => number * 256 + byte, 0);
  /** @param {number} size */
  const signed = (size) => (unsigned(size) << (32 - 8 * size)) >> (32 - 8 * size);

  /** @returns {unknown} */
  function value() {
    const kind = unsigned(1);
    if (kind < 0x80) return kind;
    if (kind >= 0xe0) return kind - 256;
    if (kind >> 4 === 9) return Array.from({ length: kind & 15 }, value);
    if (kind >> 5 === 5) return String.fromCharCode(...take(kind & 31));
    if (kind === 0xdc) return Array.from({ length: unsigned(2) }, value);
    if (kind === 0xc0) return null;
    if (kind === 0xc2 || kind === 0xc3) return kind === 0xc3;
    if (kind >= 0xc4 && kind <= 0xc6) return take(unsigned(1 << (kind - 0xc4)));
    if (kind >= 0xcc && kind <= 0xcf) return unsigned(1 << (kind - 0xcc));
    if (kind >= 0xd0 && kind <= 0xd2) return signed(1 << (kind - 0xd0));
    throw new RangeError(`No snapshot has a msgpack value of kind ${kind}.`);
  }

  const values = [];
  while (offset < bytes.length) values.push(value());
  return values;
}
