// Drives `scarab dap` with Microsoft's own client. Arguments: the program, and the folder in which
// the C game has been built.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { DebugClient } = require('@vscode/debugadapter-testsupport');

const [scarab, folder] = process.argv.slice(2);
const source = { path: path.join(folder, 'game.c') };
const lines = fs.readFileSync(source.path, 'utf8').split('\n');
const lineOf = (marker) => 1 + lines.findIndex((text) => text.includes(`/* @${marker} */`));
const manifest = require('../../../editors/vscode/package.json').contributes.debuggers[0];
const client = new DebugClient(scarab, manifest.args[0], manifest.type);
client.defaultTimeout = 100000;
const threadId = 1;

async function stopAfter(request, reason, marker) {
    const [stopped] = await Promise.all([
        client.waitForEvent('stopped'),
        client.assertStoppedLocation(reason, { ...source, line: lineOf(marker) }),
        client.send(request, { threadId }),
    ]);
    return stopped.body;
}

async function frames() {
    return (await client.stackTraceRequest({ threadId })).body.stackFrames;
}

async function childrenOf({ variablesReference }) {
    const { variables } = (await client.variablesRequest({ variablesReference })).body;
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
}

async function scope(name, depth = 0) {
    const { scopes } = (await client.scopesRequest({ frameId: (await frames())[depth].id })).body;
    return scopes.find((each) => each.name === name);
}

async function hover(expression) {
    const frameId = (await frames())[0].id;
    return (await client.evaluateRequest({ expression, frameId, context: 'hover' })).body.result;
}

async function launch() {
    await Promise.all([
        client.assertOutput('stdout', 'Tiny game started\n'),
        client.hitBreakpoint({ program: 'game.bin', cwd: folder }, { ...source, line: lineOf('store') }),
    ]);
    assert.deepEqual((await frames()).slice(0, 3).map((frame) => frame.name), ['hurt', 'update', 'main']);
}

async function variables() {
    const locals = await childrenOf(await scope('Locals'));
    assert.equal(locals.before.value, '100');
    assert.equal(locals.after.value, '99');
    assert.equal((await childrenOf(locals.enemy)).hp.value, '100');
    assert.equal((await childrenOf(await scope('Locals', 1))).damage.value, '1');

    const globals = await childrenOf(await scope('Globals'));
    assert.equal((await childrenOf((await childrenOf(globals.player)).pos)).x.value, '161');
    assert.equal((await childrenOf((await childrenOf(globals.enemies))['[2]'])).hp.value, '300');
    assert.match(globals.mode.value, /^PLAYING/);
    assert.match((await childrenOf(await scope('Registers'))).pc.value, /<hurt\+/);
    assert.equal(await hover('enemy->next->hp'), '200');

    const { memoryReference } = globals.player;
    const { data } = (await client.send('readMemory', { memoryReference, count: 4 })).body;
    assert.deepEqual([...Buffer.from(data, 'base64')], [0, 161, 0, 112]);
}

async function steps() {
    await client.setBreakpointsRequest({ source, breakpoints: [] });
    await stopAfter('next', 'step', 'hurt_return');
    assert.equal(await hover('enemy->hp'), '99');
    await stopAfter('stepBack', 'step', 'store');
    assert.equal(await hover('enemy->hp'), '100');
    await stopAfter('stepBack', 'step', 'subtract');

    await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: 'update' }] });
    await stopAfter('continue', 'function breakpoint', 'update');
    assert.equal(await hover('turn'), '1');
    await stopAfter('reverseContinue', 'function breakpoint', 'update');
    assert.equal(await hover('turn'), '0');
    await client.setFunctionBreakpointsRequest({ breakpoints: [] });
}

async function dataBreakpoint() {
    const { variablesReference } = await scope('Globals');
    const { dataId } = (await client.dataBreakpointInfoRequest({ variablesReference, name: 'vblanks' })).body;
    await client.setDataBreakpointsRequest({ breakpoints: [{ dataId, accessType: 'write' }] });
    await Promise.all([client.assertStoppedLocation('data breakpoint', source), client.continueRequest({ threadId })]);
    assert.equal((await frames())[0].name, 'on_vblank');
    await client.setDataBreakpointsRequest({ breakpoints: [] });
}

async function crash() {
    const { variablesReference } = await scope('Globals');
    await client.setVariableRequest({ variablesReference, name: 'crash_wanted', value: '1' });
    const stop = await stopAfter('continue', 'exception', 'crash');
    assert.equal(stop.text, 'address-error');
    assert.match(stop.description, /odd address.* The cause is `update`/);
    const info = (await client.exceptionInfoRequest({ threadId })).body;
    assert.equal(info.description, stop.description);
    assert.match(info.details.stackTrace, new RegExp(`game\\.c:${lineOf('bad_pointer')}`));
    assert.equal((await frames())[1].line, lineOf('call_spoil'));
}

async function main() {
    await client.start();
    try {
        for (const part of [launch, variables, steps, dataBreakpoint, crash]) {
            await part();
            console.log(part.name);
        }
        await Promise.all([client.waitForEvent('terminated'), client.terminateRequest({})]);
    } finally {
        await client.stop();
    }
}

main().catch((error) => {
    console.error(error);
    process.exit(1);
});
