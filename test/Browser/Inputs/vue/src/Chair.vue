<script setup>
import { ref } from 'vue';
import { send, state } from './ballot.js';

const voter = ref('');
const closes = ref('');
const open = () => send('open', BigInt(new Date(closes.value).getTime() / 1000));
</script>

<template>
  <main>
    <h1>The chair's desk</h1>
    <details>
      <summary>Voters</summary>
      <label>Voter <input v-model="voter" pattern="0x[0-9a-fA-F]{40}"></label>
      <button type="button" @click="send('enrol', voter)">Register voter</button>
    </details>
    <form v-if="state.phase === 'proposing' && state.proposals.length" @submit.prevent="open">
      <label>End date <input v-model="closes" type="datetime-local" required></label>
      <button type="submit">Start voting</button>
    </form>
  </main>
</template>
