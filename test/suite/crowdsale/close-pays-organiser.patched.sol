pragma solidity >=0.6.0 <0.8.0;

contract Marathon {
    address payable public beneficiary = msg.sender;
    uint256 public goal = 3 ether;
    uint256 public raceDay = block.timestamp + 21 days;
    uint256 public sponsored;
    bool public wrappedUp;
    mapping(address => uint256) public sponsorships;

    function sponsor() external payable {
        require(block.timestamp < raceDay && !wrappedUp, "closed");
        sponsorships[msg.sender] += msg.value;
        sponsored += msg.value;
    }

    function wrapUp() external {
        require(sponsored >= goal && !wrappedUp, "not now");
        wrappedUp = true;
        beneficiary.transfer(sponsored);
    }

    function unsponsor() external {
        require(block.timestamp >= raceDay && sponsored < goal, "not failed");
        uint256 amount = sponsorships[msg.sender];
        sponsorships[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
