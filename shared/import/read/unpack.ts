import { gunzipSync, type UnzipFileInfo, unzipSync } from 'fflate';
import { TrackError } from '../../track/kinds.ts';
import { MAX_IMPORT_BYTES, refuseLargeFile } from '../limits.ts';

/** A Mac puts a hidden file of the same name beside each one that it zips. */
const KML_NAME = /(^|\/)(?!\._)[^/]*\.kml$/i;

/** The KML inside a KMZ, which is what Google Earth saves by default. */
function unzipKml(bytes: Uint8Array): Uint8Array {
  let found = 0;
  const filter = ({ name, originalSize }: UnzipFileInfo): boolean => {
    if (!KML_NAME.test(name) || found++ > 0) return false;
    refuseLargeFile(originalSize);
    return true;
  };
  const [file] = Object.values(unzipSync(bytes, { filter }));
  if (!file) throw new TrackError('This is a ZIP archive or a workbook. Unpack it, or save it as CSV.');
  return file;
}

/** As in `.gpx.gz` and `.svgz`. The last four bytes state the size, and no more than that is unpacked. */
function gunzip(bytes: Uint8Array): Uint8Array {
  const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
  if (size > MAX_IMPORT_BYTES) {
    throw new TrackError(`The archive is cut short, or holds over the limit of ${MAX_IMPORT_BYTES / 1e6} MB.`);
  }
  return gunzipSync(bytes, { out: new Uint8Array(size) });
}

/** What an archive holds. Any other file comes back as it is. */
export function unpacked(bytes: Uint8Array): Uint8Array {
  const startsWith = (...signature: number[]): boolean => signature.every((byte, i) => bytes[i] === byte);
  try {
    if (startsWith(0x50, 0x4b, 3)) return unzipKml(bytes);
    return startsWith(0x1f, 0x8b) ? gunzip(bytes) : bytes;
  } catch (error) {
    throw error instanceof TrackError ? error : new TrackError('The archive is damaged or cut short.');
  }
}
