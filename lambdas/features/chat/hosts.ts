/** The chat servers that a site's owner allows besides the well-known services, each as HOST or HOST:PORT. */

const HOST_AND_PORT = /^([a-z\d.-]+|\[[a-f\d:]+\])(:\d+)?$/i;

export const CHAT_HOSTS_WANTED = 'hosts with commas between them, such as chat.example.org,10.0.0.5:8065';

/** Undefined if the list holds anything but hosts. */
export function parseChatHosts(list: string): string[] | undefined {
  const hosts = list.match(/[^\s,]+/g) ?? [];
  return hosts.every((host) => HOST_AND_PORT.test(host) && URL.canParse(`http://${host}`)) ? hosts : undefined;
}

/** A host that is listed without a port allows only the default port of HTTP or HTTPS. */
export function isOnListedHost(url: URL, hosts: readonly string[]): boolean {
  return /^https?:$/.test(url.protocol) && hosts.some((host) => new URL(`${url.protocol}//${host}`).host === url.host);
}
