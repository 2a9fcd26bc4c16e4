pragma solidity >=0.7.0 <0.9.0;

contract FilmFund {
    address payable public producer;
    uint256 public budget;
    uint256 public closing;
    uint256 public raised;
    mapping(address => uint256) public shares;

    constructor(uint256 cost) {
        producer = payable(msg.sender);
        budget = cost;
        closing = block.timestamp + 60 days;
    }

    function hasFailed() public view returns (bool) {
        return block.timestamp > closing && raised < budget;
    }

    function invest() external payable {
        require(block.timestamp <= closing);
        shares[msg.sender] += msg.value;
        raised += msg.value;
    }

    function divest() external {
        require(hasFailed());
        uint256 amount = shares[msg.sender];
        shares[msg.sender] = 0;
        raised -= amount;
        payable(msg.sender).transfer(amount);
    }

    function produce() external {
        require(msg.sender == producer && block.timestamp > closing && raised >= budget);
        producer.transfer(address(this).balance);
    }
}
