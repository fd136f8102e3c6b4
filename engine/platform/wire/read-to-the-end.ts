import type { Socket } from 'node:net'

/** Node destroys a socket when a write fails, and with it all that a dead peer had sent. This one ends once that is read. */
export function readToTheEnd(socket: Socket): Socket {
  const [write, writeMany] = [socket._write.bind(socket), socket._writev!.bind(socket)]
  socket._write = (chunk, encoding, done) => write(chunk, encoding, () => done())
  socket._writev = (chunks, done) => writeMany(chunks, () => done())
  return socket
}
