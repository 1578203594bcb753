import { concatBytes } from '@noble/hashes/utils.js';
import { Gunzip, Unzip, UnzipInflate } from 'fflate';
import { TrackError } from '../../track/kinds.ts';
import { MAX_IMPORT_BYTES } from '../limits.ts';

/** A Mac puts a hidden file of the same name beside each one that it zips. */
const KML_NAME = /(^|\/)(?!\._)[^/]*\.kml$/i;
/** The size that an archive states may be false, so it is unpacked in steps. Each expands a thousandfold at most. */
const STEP_BYTES = 16_384;

/** Gives `take` the KML inside a KMZ, which is what Google Earth saves by default. */
function kmlUnzip(take: (chunk: Uint8Array) => void): Unzip {
  let found = 0;
  const unzip = new Unzip((file) => {
    if (!KML_NAME.test(file.name) || found++ > 0) return;
    file.ondata = (error, chunk) => {
      if (error) throw error;
      take(chunk);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  return unzip;
}

/** What a KMZ, or gzip as in `.gpx.gz` and `.svgz`, holds. Any other file comes back as it is. */
export function unpacked(bytes: Uint8Array): Uint8Array {
  const startsWith = (...signature: number[]): boolean => signature.every((byte, i) => bytes[i] === byte);
  const isZip = startsWith(0x50, 0x4b, 3);
  if (!isZip && !startsWith(0x1f, 0x8b)) return bytes;
  const chunks: Uint8Array[] = [];
  let length = 0;
  const take = (chunk: Uint8Array): void => {
    length += chunk.length;
    if (length > MAX_IMPORT_BYTES)
      throw new TrackError(`The archive holds over the limit of ${MAX_IMPORT_BYTES / 1e6} MB.`);
    chunks.push(chunk);
  };
  const archive = isZip ? kmlUnzip(take) : new Gunzip(take);
  try {
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      archive.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    }
  } catch (error) {
    throw error instanceof TrackError ? error : new TrackError('The archive is damaged or cut short.');
  }
  if (isZip && chunks.length === 0)
    throw new TrackError('This is a ZIP archive or a workbook. Unpack it, or save it as CSV.');
  return concatBytes(...chunks);
}
