// A script in the address, after `#q=`.

const MARK = "#q=";

export function linkTo(script: string): string {
  // Mail and chat programs leave these marks off the end of a link.
  const spelt = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const encoded = encodeURIComponent(script.toWellFormed()).replace(/[!'()*]|\.$/g, spelt);
  return new URL(MARK + encoded, location.href).href;
}

/** A `%` that starts no escape stays as it is, as it would in a link typed by hand. */
export function scriptIn(hash: string): string | undefined {
  if (!hash.startsWith(MARK)) {
    return undefined;
  }
  return hash.slice(MARK.length).replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    const pairs = escapes.split("%").slice(1);
    return new TextDecoder().decode(Uint8Array.from(pairs, (pair) => parseInt(pair, 16)));
  });
}
