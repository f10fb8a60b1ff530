import type { platform as english } from '../en/platform.ts';

export const platform: typeof english = {
  'worker.crashed': ({ detail }) => `后台线程已崩溃（${detail}）。`,
  'worker.notLoaded': () => '无法加载后台线程的脚本。请刷新页面。',

  'source.notFound': ({ fileName }) => `“${fileName}”不存在。`,
  'source.isDirectory': ({ fileName }) => `“${fileName}”是文件夹，不是文件。`,
  'source.changed': ({ fileName }) => `“${fileName}”在打开后被修改或替换。请重新打开。`,

  'url.invalid': ({ url }) => `“${url}”不是网址：应以 https:// 或 http:// 开头。`,
  'url.unreachable': ({ fileName }) =>
    `无法获取“${fileName}”。请检查网址、网络连接，以及服务器是否允许跨域请求（CORS）。`,
  'url.stalled': ({ fileName }) => `“${fileName}”所在的服务器停止发送数据。请检查网络连接后重新打开。`,
  'url.httpError': ({ fileName, status }) => `服务器拒绝提供“${fileName}”（HTTP ${status}）。请检查网址。`,
  'url.rangesUnsupported': ({ fileName }) => `“${fileName}”所在的服务器不支持范围请求。请下载后打开本地副本。`,
  'url.sizeHidden': ({ fileName }) =>
    `“${fileName}”所在的服务器未提供文件大小。请让服务器发送“Access-Control-Expose-Headers: Content-Range”，或下载后打开本地副本。`,
};
