import fc from 'fast-check';
import { gzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { checkTrack } from '#shared/check/check-track.ts';
import { importTrack } from '#shared/import/import-track.ts';
import { MAX_IMPORT_BYTES, MAX_IMPORT_POINTS } from '#shared/import/limits.ts';
import { readTrack } from '#shared/import/read-track.ts';
import { trackText } from '#shared/import/track-text.ts';
import { boundsOf } from '#shared/math/geometry.ts';
import { TrackError } from '#shared/track/kinds.ts';
import {
  bean,
  bytesOf,
  centreOf,
  csv,
  degrees,
  eight,
  feature,
  geojson,
  gpx,
  type Line,
  lengthOf,
  polygon,
  shaken,
  svg,
} from '../support/circuits.ts';

const imported = (text: string | Uint8Array, options = {}) => importTrack(bytesOf(text), options);

/** How far the track strays from a line, once both are centred. */
function strayM(file, line: Line) {
  const { minX, minY, maxX, maxY } = boundsOf(line.map(([x, y]) => ({ x, y })));
  const { samples } = centreOf(file);
  const apart = ([east, north]) =>
    Math.min(...samples.map(({ x, y }) => Math.hypot(x - east + (minX + maxX) / 2, y + north - (minY + maxY) / 2)));
  return Math.max(...line.map(apart));
}

/** On the screen, where y points down. */
const isClockwise = ({ points }) =>
  points.reduce((area, { x, y }, index) => area + points.at(index - 1).x * y - x * points.at(index - 1).y, 0) > 0;

const BEAN = bean();
const lengthM = lengthOf(BEAN);
const closed = (line: Line) => [...line, line[0]];
const pairs = (line: Line) => line.map((point) => point.join(',')).join(' ');
const down = BEAN.map(([x, y]) => [x, -y]);
const kml = `<kml><Placemark><Point><coordinates>1,2</coordinates></Point></Placemark><Placemark><LineString><coordinates>
  ${degrees(BEAN)
    .map(([lon, lat]) => `${lon}, ${lat},0`)
    .join('\n')}</coordinates></LineString></Placemark></kml>`;
const segments = (...lines: Line[]) =>
  `<gpx><trk>${lines.map((line) => /<trkseg>.*<\/trkseg>/s.exec(gpx(line))[0]).join('')}</trk></gpx>`;
const pins = degrees(BEAN).map((at) => `<Placemark><Point><coordinates>${at}</coordinates></Point></Placemark>`);
const mercator = degrees(BEAN).map(([lon, lat]) => [
  lon * 111_319.49,
  6_378_137 * Math.asinh(Math.tan((lat * Math.PI) / 180)),
]);
const projected = (code: number, unitM: number) =>
  JSON.stringify({
    coordinates: BEAN.map(([x, y]) => [(x + 300_000) / unitM, (y + 60_000) / unitM]),
    crs: { properties: { name: `urn:ogc:def:crs:EPSG::${code}` } },
  });

describe('every format gives the same circuit, unmirrored', () => {
  test.each([
    ['CSV in metres', csv(BEAN)],
    ['CSV with no header', csv(BEAN, '')],
    [
      'CSV in UTM',
      csv(
        BEAN.map(([x, y]) => [x + 500_000, y + 6_650_000]),
        'Easting,Northing',
      ),
    ],
    [
      'CSV in feet',
      csv(
        BEAN.map(([x, y]) => [x / 0.3048, y / 0.3048]),
        'x (ft),y (ft)',
      ),
    ],
    [
      'CSV with latitude first',
      csv(
        degrees(BEAN).map(([lon, lat]) => [lat, lon]),
        'GPS Latitude,GPS Longitude',
      ),
    ],
    ['CSV with degrees under X and Y', csv(degrees(BEAN), 'X,Y')],
    ['CSV over the date line', csv(degrees(BEAN, 180), 'lon,lat')],
    ['GPX', gpx(BEAN)],
    ['GPX that starts without a fix', gpx(BEAN).replace('<trkseg>', '<trkseg><trkpt lat="0" lon="0"/>')],
    ['GPX with blank positions', gpx(BEAN).replace('<trkseg>', '<trkseg><trkpt lat="" lon=""/>')],
    ['GPX with a bare ampersand', gpx(BEAN).replace('Morning', 'Fish & chips')],
    ['GPX in gzip', gzipSync(bytesOf(gpx(BEAN)))],
    [
      'GPX in two gzip members',
      Buffer.concat([gpx(BEAN).slice(0, 999), gpx(BEAN).slice(999)].map((part) => gzipSync(bytesOf(part)))),
    ],
    ['GPX with pauses', segments(BEAN.slice(0, 80), BEAN.slice(85, 160), BEAN.slice(159))],
    ['GPX with map ways as segments', segments(BEAN.slice(0, 101), closed(BEAN).slice(160), BEAN.slice(100, 161))],
    ['KML pins', `<kml>${pins.join('')}</kml>`],
    ['KMZ from a Mac', zipSync({ '__MACOSX/._doc.kml': Uint8Array.of(0, 5), 'doc.kml': bytesOf(kml) })],
    ['a bare list of features', JSON.stringify([{ geometry: { type: 'Point', coordinates: [] } }, feature(BEAN)])],
    ['an empty part', JSON.stringify({ type: 'MultiLineString', coordinates: [[], degrees(BEAN)] })],
    ["Esri's Web Mercator", JSON.stringify({ coordinates: mercator, crs: { properties: { name: 'EPSG:102100' } } })],
    ['Long Island in feet', projected(2263, 0.3048)],
    ['Long Island in metres, in the 2011 datum', projected(6538, 1)],
    ['Long Island in feet, in the 2011 datum', projected(6539, 0.3048)],
    ['KML', kml],
    ['KMZ', zipSync({ 'doc.kml': bytesOf(kml) })],
    [
      'a KML track',
      `<kml><Placemark><gx:Track>${degrees(BEAN)
        .map((at) => `<gx:coord>${at.join(' ')} 0</gx:coord>`)
        .join('')}</gx:Track></Placemark></kml>`,
    ],
    [
      'TCX',
      `<TrainingCenterDatabase><Activity>${degrees(BEAN)
        .map(
          ([lon, lat]) =>
            `<Trackpoint><Position><LatitudeDegrees>${lat}</LatitudeDegrees><LongitudeDegrees>${lon}</LongitudeDegrees></Position></Trackpoint>`,
        )
        .join('')}</Activity></TrainingCenterDatabase>`,
    ],
    ['GeoJSON', geojson(feature(BEAN))],
    ['a bare polygon', JSON.stringify({ type: 'Polygon', coordinates: [degrees(closed(BEAN))] })],
    [
      'GeoJSON in Web Mercator',
      JSON.stringify({
        type: 'LineString',
        coordinates: mercator,
        crs: { properties: { name: 'urn:ogc:def:crs:EPSG::3857' } },
      }),
    ],
    [
      'map ways, shuffled, with a pit lane',
      geojson(
        feature([BEAN[200], [150, -120], BEAN[230]]),
        feature(BEAN.slice(0, 121)),
        feature(closed(BEAN).slice(230)),
        feature(BEAN.slice(120, 201).reverse()),
        feature(BEAN.slice(200, 231)),
      ),
    ],
  ])('%s', (_, text) => {
    const file = imported(text);
    expect(strayM(file, BEAN)).toBeLessThan(2);
    expect(centreOf(file).lengthM / lengthM).toBeCloseTo(1, 2);
    expect(isClockwise(file)).toBe(false);
  });

  test.each([
    ['a polygon on a background', `<rect width="9999" height="9999"/><polygon points="${pairs(down)}"/>`],
    ['a doubled path with a marker', `<path d="M${pairs(down)}z"/><path d="M${pairs(down)}z"/><circle r="9"/>`],
    [
      'nested transforms',
      `<g transform="scale(1 -1)"><path transform="rotate(90)" d="M${pairs(BEAN.map(([x, y]) => [y, -x]))}z"/></g>`,
    ],
    [
      'a transform in CSS',
      `<path style="transform: translate(5px, 0) scaleY(-1) rotate(0.5turn) rotate(180deg)" d="M${pairs(BEAN)}z"/>`,
    ],
    [
      'a layer hidden by its class',
      `<path d="M${pairs(down)}z"/><circle class="a b" r="4000"/><style>.c,.b{display:none}</style>`,
    ],
    [
      'an icon with a viewBox',
      `<symbol id="i" viewBox="0 0 8000 8000"><circle r="4000"/></symbol><use href="#i" width="9" height="9"/><path d="M${pairs(down)}z"/>`,
    ],
    ['empty shapes', `<path d="none"/><polygon points=" "/><path d="M${pairs(down)}z"/>`],
    ['pieces with wide gaps', `<path d="M${pairs(down.slice(0, 100))}M${pairs(down.slice(102, -2))}"/>`],
    ['a used definition', `<defs><path id="a" d="M${pairs(BEAN)}z"/></defs><use href="#a" transform="scale(3 -3)"/>`],
    [
      'pieces',
      `<path d="M${pairs(down.slice(0, 150))}M${pairs(closed(down).slice(149).reverse())}"/><circle r="400" display="none"/>`,
    ],
  ])('SVG: %s', (_, content) => {
    const file = imported(svg(content), { lengthM });
    expect(strayM(file, BEAN)).toBeLessThan(2);
    expect(isClockwise(file)).toBe(false);
  });

  test('XML is read in the encoding that it declares', () => {
    const text = gpx(BEAN).replace('?>', ' encoding="ISO-8859-1"?>').replace('Morning', '<![CDATA[Köln & Bonn]]>');
    expect(imported(Buffer.from(text, 'latin1')).name).toBe('Köln & Bonn laps');
  });

  test('SVG arcs and curves', () => {
    const stadium = imported(svg('<path d="M0 0h200a50 50 0 0 1 0 100H0C-66.7 100-66.7 0 0 0"/>'), { lengthM: 1428 });
    const { minX, minY, maxX, maxY } = boundsOf(centreOf(stadium).samples);
    expect([(maxX - minX) / 600, (maxY - minY) / 200]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
    expect(isClockwise(stadium)).toBe(true);
  });

  test.each([
    ['a start line', '<line x1="150" y1="-5" x2="150" y2="5"/>'],
    ['a dot', '<circle cx="150" r="4"/>'],
    ['a background with round corners', '<rect x="-50" y="-150" width="400" height="400" rx="88"/>'],
  ])('SVG: an oval made of a rectangle is the circuit, beside %s', (_, other) => {
    const oval = '<rect width="300" height="100" rx="50"/>';
    expect(imported(svg(other + oval), { lengthM: 1428 })).toEqual(imported(svg(oval), { lengthM: 1428 }));
  });
});

describe('a table as people save it', () => {
  const clean = csv(
    BEAN.map(([x, y], index) => [x + 1000, y, 12 + index / 100].map((value) => +value.toFixed(2))),
    'x,y,width',
  );
  const rows = clean.trim().split('\n');
  test.each([
    ['semicolons and decimal commas', clean.replaceAll(',', ';').replaceAll('.', ',')],
    ['quoted decimal commas', clean.replace(/-?\d+\.\d+/g, (value) => `"${value.replace('.', ',')}"`)],
    ['thousands separators', clean.replace(/^1(\d{3}[.\d]*)/gm, '"1,$1"')],
    ['tabs', clean.replaceAll(',', '\t')],
    ['spaces', clean.replaceAll(',', '   ')],
    ['a byte-order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['a title, units and a footer', `Kart club, 2024\n\n${rows[0]}\nm,m,m\n${rows.slice(1).join('\n')}\nTotal,1,2\n`],
    ['blank rows', rows.join('\n,,\n\n')],
    ['reordered, upper-case columns', rows.map((row) => row.toUpperCase().split(',').reverse().join(',')).join('\n')],
    ['a header in a comment', `# made by a tool\n# x_m, y_m, width_m\n${rows.slice(1).join('\n')}`],
  ])('%s', (_, text) => expect(imported(text)).toEqual(imported(clean)));

  test('a wider left side moves the road to the left', () => {
    const file = imported(
      csv(
        BEAN.map((point) => [...point, 2, 10]),
        '# x_m,y_m,w_tr_right_m,w_tr_left_m',
      ),
    );
    expect(file.points[0].width).toBe(12);
    expect(lengthM - centreOf(file).lengthM).toBeCloseTo(2 * Math.PI * 4, -1);
  });

  test('a track file reads the same from any editor', () => {
    const file = imported(clean, { name: 'Café' });
    const text = trackText(file);
    for (const saved of [
      text,
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
      text.normalize('NFD'),
      Buffer.from(`\ufeff${text}`, 'utf16le'),
    ]) {
      expect(readTrack(bytesOf(saved))).toEqual(file);
      expect(imported(saved)).toEqual(file);
    }
  });
});

describe('the line is cleaned up', () => {
  const approach = polygon([[420, 60], BEAN[0]], 5).slice(0, 30);
  test.each([
    ['overshoot', [...BEAN, ...BEAN.slice(0, 9)]],
    ['a gap', BEAN.slice(0, -5)],
    ['repeated points', BEAN.flatMap((point) => [point, point])],
    ['a stray fix', BEAN.toSpliced(50, 0, [900, 900])],
    ['a halt longer than the lap', BEAN.toSpliced(50, 0, ...shaken(Array(400).fill(BEAN[50]), 1.5))],
    ['laps from the paddock', shaken([...approach, ...BEAN, ...BEAN, ...BEAN, ...BEAN.slice(0, 100)], 0.7)],
    ['fixes closer than their jitter', shaken(bean(3000), 1.5)],
  ])('%s', (_, line) => {
    const file = imported(gpx(line));
    expect(Math.abs(centreOf(file).lengthM / lengthM - 1)).toBeLessThan(0.015);
    expect(strayM(file, BEAN)).toBeLessThan(6);
    expect(checkTrack(file).problems).toEqual([]);
  });

  test.each([
    ['four corners', 1000, 0, 0.05],
    ['a shaky recording', 5, 1, 0.9],
  ])('the straights of %s stay straight', (_, stepM, deviationM, toleranceM) => {
    const box = shaken(
      polygon(
        [
          [0, 0],
          [600, 0],
          [600, 300],
          [0, 300],
        ],
        stepM,
      ),
      deviationM,
    );
    const ys = centreOf(imported(csv(box)))
      .samples.filter(({ x, y }) => Math.abs(x) < 200 && y > 0)
      .map(({ y }) => y);
    expect((Math.max(...ys) - Math.min(...ys)) / 2).toBeLessThan(toleranceM);
  });

  test('a crossing is kept', () => {
    const { problems, track } = checkTrack(imported(csv(eight())));
    expect([problems, track.crossings.length]).toEqual([[], 1]);
  });

  test.each([14, 7])('the road narrows where stretches pass %i m apart', (apartM) => {
    const corners = [
      [0, 0],
      [600, 0],
      [600, 100],
      [400, 100],
      [350, apartM],
      [250, apartM],
      [200, 100],
      [0, 100],
    ];
    const file = imported(csv(polygon(corners, 5)), { widthM: 18 });
    const widths = file.points.map(({ width }) => width);
    expect(Math.min(...widths)).toBeLessThan(12);
    expect(Math.max(...widths)).toBe(18);
    expect(checkTrack(file).problems).toEqual([]);
  });

  test('options set the length, the width and the direction', () => {
    const file = imported(csv(bean(240, 0.1)), { lengthM: 2000, widthM: 20, reverse: true });
    expect([centreOf(file).lengthM / 2000, file.points[0].width, isClockwise(file)]).toEqual([
      expect.closeTo(1, 2),
      20,
      true,
    ]);
  });

  test('any smooth loop, recorded for some laps, becomes a sound track', () => {
    const lobes = fc.array(fc.integer({ min: -35, max: 35 }), { minLength: 4, maxLength: 4 });
    const property = fc.property(lobes, fc.integer({ min: 100, max: 330 }), fc.nat(), (sizes, percent, seed) => {
      const lap = Array.from({ length: 200 }, (_, index) => {
        const angle = (Math.PI * index) / 100;
        const radius = sizes.reduce((sum, size, order) => sum + size * Math.sin((order + 2) * angle + order), 200);
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      });
      const file = imported(gpx(shaken([...lap, ...lap, ...lap, ...lap].slice(0, 2 * percent), 0.8, seed)));
      expect(Math.abs(centreOf(file).lengthM / lengthOf(lap) - 1)).toBeLessThan(0.03);
      expect(checkTrack(file).problems).toEqual([]);
    });
    fc.assert(property, { seed: 9, numRuns: 12 });
  });
});

describe('a file with several circuits', () => {
  const both = geojson(
    feature(BEAN, { name: 'Grand Prix' }),
    feature(
      eight().map(([x, y]) => [x + 5000, y]),
      { name: 'Karts' },
    ),
  );
  test('lists them', () => expect(() => imported(both)).toThrow(/2 circuits\. 1: Grand Prix \(1\.4 km\); 2: Karts/));
  test.each(['2', 'kart'])('takes %s', (circuit) => expect(imported(both, { circuit }).name).toBe('Karts'));
});

describe('a refusal names its cause', () => {
  const there = BEAN.slice(0, 120);
  const uses = Array.from(
    { length: 30 },
    (_, id) => `<g id="g${id + 1}"><use href="#g${id}"/><use href="#g${id}"/></g>`,
  );
  test.each([
    [/empty/, ' \n'],
    [/not text/, Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0)],
    [/No coordinates/, 'Dear club,\nhere is the track.\n'],
    [/web page/, '<!DOCTYPE html><html></html>'],
    [/<rss> markup/, '<rss/>'],
    [/neither a Hairpin track/, '{"name": "a-package"}'],
    [/not valid JSON/, geojson(feature(BEAN)).slice(0, 500)],
    [/cut short/, gpx(BEAN).slice(0, 5000)],
    [/ZIP archive or a workbook/, zipSync({ 'sheet.xml': bytesOf('<a/>') })],
    [/no line/, '<gpx/>'],
    [/cut short/, gzipSync(bytesOf(gpx(BEAN))).subarray(0, 500)],
    // Its last member states a size of 1 byte.
    [/over the limit/, Buffer.concat([...Array(65).fill(gzipSync(new Uint8Array(1e6))), gzipSync(bytesOf(' '))])],
    [/cut short/, zipSync({ 'doc.kml': bytesOf(gpx(BEAN)) }).subarray(0, 500)],
    [/FIT recording/, '\x0e\x10\0\0\0\0\0\0.FIT'],
    [/only links to a map/, '<kml><NetworkLink/></kml>'],
    [/too many commas/, `<kml><LineString><coordinates>${degrees(BEAN)}</coordinates></LineString></kml>`],
    [/only a bitmap/, svg('<rect width="9" height="9"/><image href="a.png"/>')],
    [/as WKT/, 'WKT,name\n"LINESTRING (1 2, 3 4)",a\n'],
    [/lon is "E10°05", not a plain/, 'lat,lon\nN60°01,E10°05\n'],
    [/ends are 5\d\d m apart/, gpx(there)],
    [/out and back/, gpx(shaken([...there, ...there.toReversed()], 0.5))],
    [/2 separate pieces/, svg('<path d="M0 0q50 50 100 0M0 90q50 50 100 0"/>')],
    [/lap length is needed/, svg('<circle r="50"/>')],
    [
      /scale model/,
      csv(
        bean(240, 0.2).map((point) => [...point, 2]),
        'x,y,width',
      ),
    ],
    [/lap is 1\d\d\.\d km long/, csv(bean(240, 100))],
    [/Line 4: y is "n\/a"/, csv(BEAN).replace(/((?:.*\n){3}[^,]*),.*/, '$1,n/a')],
    [
      /Line 3 opens a quote/,
      csv(BEAN)
        .replace(/((?:.*\n){2}.*)/, '$1,"pit')
        .replace('x,y', 'x,y,note'),
    ],
    [
      /y looks like the height/,
      csv(
        BEAN.map(([x, z]) => [x, x / 50, z]),
        'x,y,z',
      ),
    ],
    [
      /only one side/,
      csv(
        BEAN.map((point) => [...point, 5]),
        'x,y,right,left',
      ),
    ],
    [/the header has a, b/, csv(BEAN, 'a,b')],
    [/unknown order/, csv(degrees(BEAN), '')],
    [/swapped/, csv(degrees(BEAN, 120), 'lat,lon')],
    [/decimal or thousands/, 'x;y\n1.200;300\n900;1.100\n40;500\n'],
    [/over the limit of 64 MB/, new Uint8Array(MAX_IMPORT_BYTES + 1)],
    [/more than 500,000 points/, JSON.stringify({ coordinates: Array(MAX_IMPORT_POINTS + 1).fill([1, 2]) })],
    [/nests more than/, svg(`${'<g>'.repeat(200)}${'</g>'.repeat(200)}`)],
    [/nests more than/, svg('<use id="a" href="#a"/>')],
    [/no line/, svg('<g style="fill:red; display: none"><circle r="50"/></g>')],
    // Nothing follows, so none of the items was looked at.
    [/^points: .*25000 items$/, JSON.stringify({ version: 1, name: 'a', points: Array(25_001).fill({}) })],
    [/more than 500,000 points/, svg(`<g id="g0"/>${uses.join('')}`)],
  ])('%s', (message, text) => expect(() => imported(text)).toThrow(message));

  test('whatever the damage, a file is imported or refused', () => {
    const small = bean(30);
    const files = [csv(small), gpx(small), geojson(feature(small)), svg(`<path d="M${pairs(small)}z"/>`)];
    const junk = fc.constantFrom('', '9', '-', ',', '"', '\n', 'e99', '1e999', '[', '<', 'null');
    const property = fc.property(fc.constantFrom(...files), fc.nat(), fc.nat(40), junk, (text, at, cut, put) => {
      try {
        imported(text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut), { lengthM: 800 });
      } catch (error) {
        expect(error).toBeInstanceOf(TrackError);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });
});
