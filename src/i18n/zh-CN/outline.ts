import type { outline as english } from '../en/outline.ts';

export const outline: typeof english = {
  'outline.noRoof': ({ count, names }) => `${count} 个点处未找到屋顶：${names}。`,
  'outline.sameRoof': ({ count, names }) => `已跳过 ${count} 个点，其所在屋顶已由其他点勾绘：${names}。`,
};
