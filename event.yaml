format: 1
title: {en: Two doukaku puzzles, ja: どう書くの問題 2 題}
