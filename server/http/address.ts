import ipaddr from 'ipaddr.js';

/** What limits and bans count by: an IPv4 address, or the /64 network that one IPv6 subscriber is given. */
export function addressKey(text: string | undefined): string {
  // Some proxies forward the client's port too.
  const bare = text?.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3').replace(/\/64$/, '');
  if (!bare || !ipaddr.isValid(bare)) return 'unknown';
  const address = ipaddr.process(bare);
  if (!(address instanceof ipaddr.IPv6) || address.range() === 'loopback') return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0])}/64`;
}
