<script setup>
import { ref } from 'vue';
import { send, state } from './ballot.js';

const title = ref('');
const choice = ref(null);
</script>

<template>
  <main>
    <h1>Poll</h1>
    <form v-if="state.phase === 'proposing'" @submit.prevent="send('propose', title)">
      <label>Title <input v-model="title" required minlength="5"></label>
      <button type="submit">Add proposal</button>
    </form>
    <fieldset v-else-if="state.phase === 'voting' && state.mayVote">
      <legend>Proposals</legend>
      <label v-for="{ id, title } in state.proposals" :key="id">
        <input v-model="choice" type="radio" name="choice" :value="id"> {{ title }}
      </label>
      <button type="button" :disabled="choice === null" @click="send('vote', choice)">Cast vote</button>
    </fieldset>
    <span v-else-if="state.phase === 'over'" @click="send('count')">Count the votes</span>
  </main>
</template>
