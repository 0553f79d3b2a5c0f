apiVersion: v2
name: quorate
description: Trains models on machines of unequal speed, where a slow or dead worker costs little more than its share
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.29.0-0"
keywords: [machine-learning, training, operator]
