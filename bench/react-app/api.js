const TOTAL = 120;
const WORDS = 'Amber Birch Cedar Dune Ember Fjord Grove Heath Iris Juniper Kelp'.split(' ');
const STATES = ['open', 'paid', 'sent'];

/** Answers `/RESOURCE?_start=0&_end=10` as json-server does, always with the same records. */
export function api(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const records = Array.from({ length: TOTAL }, (_, at) => recordOf(at + 1, pathname.length));
  const page = records.slice(searchParams.get('_start') ?? 0, searchParams.get('_end') ?? TOTAL);
  response.writeHead(200, { 'content-type': 'application/json', 'x-total-count': TOTAL });
  response.end(JSON.stringify(page));
}

const recordOf = (id, seed) => ({
  id,
  name: `${WORDS[(id + seed) % WORDS.length]} ${WORDS[(id * seed) % WORDS.length]}`,
  email: `contact${id}@example.com`,
  date: new Date(Date.UTC(2024, 0, id * seed)).toISOString(),
  amount: (id * seed * 137) % 2000,
  active: id % 4 > 0,
  state: STATES[id % STATES.length],
});
