pragma solidity ^0.8.4;

interface Entropy {
    function order() external;
}

contract NumberedTickets {
    enum Step { Open, Ordered, Drawn, Redeemed }

    Entropy public immutable entropy;
    uint256 public immutable drawTime;
    address[] public owners;
    uint256 public luckyTicket;
    Step public step;

    constructor(Entropy provider) {
        entropy = provider;
        drawTime = block.timestamp + 2 days;
    }

    function purchase() external payable returns (uint256) {
        require(block.timestamp < drawTime && msg.value == 0.05 ether);
        owners.push(msg.sender);
        return owners.length - 1;
    }

    function orderDraw() external {
        require(step == Step.Open && block.timestamp >= drawTime);
        step = Step.Ordered;
        entropy.order();
    }

    function onEntropy(uint256 value) external {
        require(msg.sender == address(entropy) && step == Step.Ordered);
        luckyTicket = value % owners.length;
        step = Step.Drawn;
    }

    function redeem(uint256 ticket) external {
        require(step == Step.Drawn && ticket == luckyTicket);
        require(owners[ticket] == msg.sender);
        step = Step.Redeemed;
        payable(msg.sender).transfer(address(this).balance);
    }
}
