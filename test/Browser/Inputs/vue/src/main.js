import { createApp } from 'vue';
import { createRouter, createWebHashHistory } from 'vue-router';
import App from './App.vue';
import { refresh } from './ballot.js';

const routes = [
  { path: '/', component: () => import('./Poll.vue') },
  { path: '/chair', component: () => import('./Chair.vue') },
];
createApp(App)
  .use(createRouter({ history: createWebHashHistory(), routes }))
  .mount('#root');
refresh();
