import { concatBytes } from '@noble/hashes/utils.js';
import { ByteReader, ByteWriter, damaged } from './bytes.ts';
import { REPLAY_LIMITS as LIMITS, REPLAY_FORMAT, type Recording, ReplayError } from './format.ts';

// A file is the magic, one byte of format, and a gzip stream of three sections: header, keyframes and inputs.
const MAGIC = new TextEncoder().encode('HAIRPIN');
const PREFIX_BYTES = MAGIC.length + 1;
/** A platform may inflate all that it is handed at once, and deflate expands a thousandfold at most. */
const INFLATE_STEP_BYTES = 16_384;

const tooLarge = (verb: string): ReplayError =>
  new ReplayError(`The replay ${verb} the limit of ${LIMITS.maxBytes / 2 ** 20} MiB.`);

/** All of a stream's bytes. It stops reading as soon as they pass the limit. */
async function collect(stream: ReadableStream<Uint8Array>, verb: string): Promise<Uint8Array<ArrayBuffer>> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    length += next.value.length;
    if (length > LIMITS.maxBytes) {
      await reader.cancel();
      throw tooLarge(verb);
    }
    chunks.push(next.value);
  }
  const bytes = new Uint8Array(length);
  for (const chunk of chunks.reverse()) {
    length -= chunk.length;
    bytes.set(chunk, length);
  }
  return bytes;
}

/** The bytes of a file or download that should be a replay. */
export function receiveReplay(stream: ReadableStream<Uint8Array>): Promise<Uint8Array<ArrayBuffer>> {
  return collect(stream, 'is larger than');
}

function streamOf(bytes: Uint8Array, stepBytes: number): ReadableStream<Uint8Array<ArrayBuffer>> {
  let offset = 0;
  return new ReadableStream({
    pull(controller): void {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, offset + stepBytes) as Uint8Array<ArrayBuffer>);
      offset += stepBytes;
    },
  });
}

function section(bytes: Uint8Array): Uint8Array[] {
  const length = new ByteWriter();
  length.varint(bytes.length);
  return [length.take(), bytes];
}

export async function packReplay({ header, keyframes, inputs }: Recording): Promise<Uint8Array> {
  const body = concatBytes(...[new TextEncoder().encode(JSON.stringify(header)), keyframes, inputs].flatMap(section));
  const packed = await collect(streamOf(body, body.length).pipeThrough(new CompressionStream('gzip')), 'would pass');
  return concatBytes(MAGIC, Uint8Array.of(REPLAY_FORMAT), packed);
}

async function inflate(file: Uint8Array): Promise<Uint8Array> {
  const isReplay = file.length > 0 && MAGIC.every((byte, at) => at >= file.length || file[at] === byte);
  if (!isReplay) throw new ReplayError('This is not a Hairpin replay.');
  const format = file[MAGIC.length];
  if (format > REPLAY_FORMAT) {
    throw new ReplayError(
      `The replay is in format ${format}, which needs a newer Hairpin. This one reads up to ${REPLAY_FORMAT}.`,
    );
  }
  const packed = streamOf(file.subarray(PREFIX_BYTES), INFLATE_STEP_BYTES);
  const body = await collect(packed.pipeThrough(new DecompressionStream('gzip')), 'expands past').catch((error) => {
    if (error instanceof ReplayError) throw error;
  });
  if (!body?.length || format < 1) throw new ReplayError('The replay is truncated or damaged. Download it again.');
  return body;
}

/** Splits a file into its sections. The header is whatever JSON it holds: `readReplay` checks it. */
export async function unpackReplay(file: Uint8Array): Promise<Recording> {
  const body = new ByteReader(await inflate(file));
  const [header, keyframes, inputs] = [body.section(), body.section(), body.section()];
  if (!body.done) throw damaged('it has data after its end');
  if (header.length > LIMITS.maxHeaderBytes) throw damaged(`its header is over ${LIMITS.maxHeaderBytes / 2 ** 20} MiB`);
  try {
    return { header: JSON.parse(new TextDecoder().decode(header)), keyframes, inputs };
  } catch {
    throw damaged('its header is not JSON');
  }
}
