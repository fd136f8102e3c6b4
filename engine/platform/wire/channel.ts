import type { Duplex } from 'node:stream'
import { Packr, RESERVE_START_SPACE, Unpackr } from 'msgpackr/pack'

const HEADER_BYTES = 4
const LARGE_MESSAGE_BYTES = 1 << 20

/** Typed messages over a socket, each a length and MessagePack. A closed channel drops what is sent. */
export class Channel<Incoming, Outgoing> {
  // Each shape of object is described once per connection, which makes a task's two messages several times cheaper.
  private readonly packer = new Packr({ sequential: true })
  private readonly unpacker = new Unpackr({ sequential: true, structures: [], copyBuffers: true })
  private chunks: Buffer[] = []
  private buffered = 0
  /** How many bytes must be buffered before there is anything to do, so that a large message is joined once. */
  private needed = HEADER_BYTES

  constructor(
    private readonly socket: Duplex,
    public onMessage: (message: Incoming) => void,
    onClose: () => void = () => {},
  ) {
    socket.on('data', (chunk: Buffer) => this.receive(chunk))
    // A broken socket also closes, and its owner decides what that means.
    socket.on('error', () => {})
    socket.on('close', onClose)
  }

  send(message: Outgoing): void {
    if (!this.socket.writable) return
    const packed = this.packer.pack(message, RESERVE_START_SPACE | HEADER_BYTES)
    packed.writeUInt32LE(packed.length - HEADER_BYTES)
    this.socket.write(packed)
    // The packer would otherwise keep a buffer of that size for good.
    if (packed.length > LARGE_MESSAGE_BYTES) this.packer.useBuffer(Buffer.allocUnsafeSlow(8192))
  }

  /** Undefined if all that was sent has left this process already. */
  flushed(): Promise<unknown> | undefined {
    return this.socket.writableLength === 0 ? undefined : new Promise((done) => this.socket.write('', done))
  }

  close(): void {
    this.socket.destroy()
  }

  /** Takes bytes from the socket. It may keep `chunk`. */
  receive(chunk: Buffer): void {
    this.chunks.push(chunk)
    this.buffered += chunk.length
    if (this.buffered < this.needed) return

    let bytes = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks)
    for (;;) {
      this.needed = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE())
      if (bytes.length < this.needed || this.socket.destroyed) break
      const body = bytes.subarray(HEADER_BYTES, this.needed)
      bytes = bytes.subarray(this.needed)
      this.onMessage(this.unpacker.unpack(body) as Incoming)
    }
    this.chunks = bytes.length > 0 ? [bytes] : []
    this.buffered = bytes.length
  }
}
