import { mkdtempSync, rmSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { readToTheEnd } from './read-to-the-end'
import { TokenServer } from './token-server'

test('what a peer sent before it went is read, although a write to it has failed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wire-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  let admit
  const admitted = new Promise((resolve) => (admit = resolve))
  const server = new TokenServer(admit)
  const peer = connect(server.listenOnLocalSocket(folder))
  peer.write(server.token)
  const socket = readToTheEnd(await admitted)
  server.close()
  peer.write('last words')
  peer.destroy()
  socket.write('too late')
  expect(await text(socket)).toBe('last words')
})
