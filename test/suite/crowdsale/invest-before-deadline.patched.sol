pragma solidity >=0.7.0 <0.9.0;

contract RoofFund {
    address payable public organiser;
    uint256 public goal;
    uint256 public deadline;
    uint256 public raised;
    bool public collected;
    mapping(address => uint256) public pledges;

    constructor(uint256 target, uint32 duration) {
        organiser = payable(msg.sender);
        goal = target;
        deadline = block.timestamp + duration;
    }

    function pledge() external payable {
        require(block.timestamp < deadline);
        require(!collected && msg.value > 0);
        pledges[msg.sender] += msg.value;
        raised += msg.value;
    }

    function collect() external {
        require(msg.sender == organiser && raised >= goal && !collected);
        collected = true;
        organiser.transfer(raised);
    }

    function refund() external {
        require(block.timestamp >= deadline && raised < goal);
        uint256 amount = pledges[msg.sender];
        pledges[msg.sender] = 0;
        raised -= amount;
        payable(msg.sender).transfer(amount);
    }
}
